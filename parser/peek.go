package parser

// This file is for a caller that watches a live shell.

// Unsettled returns the running command's output that OnOutput has not had yet,
// since the cursor can still reach it. It may yet be drawn over.
func (p *Parser) Unsettled() string {
	if p.run.state != running || !p.out.flowing || p.opts.Raw {
		return ""
	}
	return string(p.out.text.Unsettled())
}

// Editing returns what the line editor shows after its prompt, if it shows a
// prompt whose end is marked.
func (p *Parser) Editing() string {
	l := &p.line
	if l.state != editing {
		return ""
	}
	l.read()
	return string(l.text())
}

// Cwd returns the folder that the shell last reported.
func (p *Parser) Cwd() string { return p.cwd.path }
