package main

import (
	"bufio"
	"bytes"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/shellac-harness/shellac/recorder/process"
)

// project is a folder that holds a good recording and its golden, with a
// temporary folder of its own. Its scenario `slow.yaml` has the same name.
type project struct {
	*testing.T
	dir, tmp string
	// reached gets a line with process ids from a scenario that is under way.
	reached *bufio.Reader
	before  map[string]string
}

func newProject(t *testing.T, slow string) *project {
	t.Parallel()
	root := t.TempDir()
	p := &project{T: t, dir: filepath.Join(root, `it's a "project"`), tmp: filepath.Join(root, "tmp dir")}
	fifo := filepath.Join(root, "reached")
	p.must(os.Mkdir(p.dir, 0o777))
	p.must(os.Mkdir(p.tmp, 0o777))
	p.must(syscall.Mkfifo(fifo, 0o600))
	reached, err := os.OpenFile(fifo, os.O_RDWR, 0)
	p.must(err)
	t.Cleanup(func() { _ = reached.Close() })
	p.reached = bufio.NewReader(reached)
	for name, text := range map[string]string{
		"shellac.yaml": "shell: bash",
		"good.yaml":    "{name: same, steps: [{run: seq 3000, expect: {exit: 0}}]}",
		"slow.yaml":    "name: same\ntimeout: 1h\n" + strings.ReplaceAll(slow, "STALL", fmt.Sprintf("sleep 3600 & echo $$ $! > '%s'; wait", fifo)),
	} {
		p.must(os.WriteFile(filepath.Join(p.dir, name), []byte(text), 0o666))
	}
	p.start("shellac record good.yaml -o out && shellac replay out --update").ends(0, "")
	p.before = p.files()
	return p
}

func (p *project) must(err error) {
	p.Helper()
	if err != nil {
		p.Fatal(err)
	}
}

func (p *project) files() map[string]string {
	files := map[string]string{}
	root := os.DirFS(p.dir)
	p.must(fs.WalkDir(root, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			var data []byte
			data, err = fs.ReadFile(root, name)
			files[name] = string(data)
		}
		return err
	}))
	return files
}

// stalled waits until slow.yaml stalls, and returns its shell and its job.
func (p *project) stalled() (pids []int) {
	line, err := p.reached.ReadString('\n')
	p.must(err)
	for field := range strings.FieldsSeq(line) {
		pid, _ := strconv.Atoi(field)
		pids = append(pids, pid)
	}
	return pids
}

// tidy checks that none of the processes, and no scratch folder, is left.
func (p *project) tidy(pids ...int) {
	p.Helper()
	for _, pid := range pids {
		if process.Alive(pid) {
			p.Errorf("process %d is left", pid)
		}
	}
	if left, _ := os.ReadDir(p.tmp); len(left) > 0 {
		p.Errorf("the temporary folder holds %v", left)
	}
}

// untouched is tidy, and checks that no file has changed or been added.
func (p *project) untouched(pids ...int) {
	p.Helper()
	p.tidy(pids...)
	if now := p.files(); !maps.Equal(now, p.before) {
		for name, text := range now {
			if old, had := p.before[name]; !had || old != text {
				p.Errorf("%s has changed", name)
			}
		}
		p.Errorf("there were %d files, and are %d", len(p.before), len(now))
	}
}

type job struct {
	*exec.Cmd
	p      *project
	output bytes.Buffer
}

func (p *project) command(script string) *job {
	j := &job{Cmd: exec.CommandContext(p.Context(), "bash", "-c", script), p: p}
	j.Dir, j.Stdout, j.Stderr = p.dir, &j.output, &j.output
	j.Env = append(os.Environ(), "TMPDIR="+p.tmp, "GORACE=atexit_sleep_ms=0")
	return j
}

func (p *project) start(script string) *job {
	j := p.command(script)
	p.must(j.Start())
	return j
}

func (j *job) ends(status int, message string) {
	j.p.Helper()
	_ = j.Wait()
	if got := j.ProcessState.ExitCode(); got != status || !strings.Contains(j.output.String(), message) {
		j.p.Errorf("%s: status %d, want %d and %q:\n%s", j.Args[2], got, status, message, &j.output)
	}
}

const stallsInAStep = `steps: [{run: "STALL"}]`

func TestASignalAtAnyStage(t *testing.T) {
	for stage, slow := range map[string]string{
		"start-up":       "rc: \"STALL\"\nsteps: [{run: ls}]",
		"step":           stallsInAStep,
		"flood":          `steps: [{run: "yes & STALL"}]`,
		"checking truth": `steps: [{run: "declare -F | grep -q shellac || { STALL; }", expect: {exit: 9}}]`,
	} {
		for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM} {
			t.Run(stage+"/"+signal.String(), func(t *testing.T) {
				p := newProject(t, slow)
				j := p.start("exec shellac record slow.yaml -o out")
				pids := p.stalled()
				p.must(j.Process.Signal(signal))
				j.ends(2, "stopped by a signal")
				p.untouched(pids...)
			})
		}
	}
}

func TestASignalWhileReadingAPipe(t *testing.T) {
	p := newProject(t, "")
	j := p.command("exec shellac parse -")
	in, err := j.StdinPipe()
	p.must(err)
	p.must(j.Start())
	// A pipe holds less than this, so the write ends once parse is reading.
	_, err = in.Write(make([]byte, 1<<20))
	p.must(err)
	p.must(j.Process.Signal(syscall.SIGINT))
	j.ends(2, "stopped by a signal")
}

func TestAShellThatIsKilled(t *testing.T) {
	p := newProject(t, stallsInAStep)
	j := p.start("exec shellac record slow.yaml -o elsewhere")
	// It is killed again when the truth is checked.
	var all []int
	for range 2 {
		pids := p.stalled()
		p.must(syscall.Kill(pids[0], syscall.SIGKILL))
		all = append(all, pids...)
	}
	j.ends(2, "the shell exited with status 137")
	p.tidy(all...)
}

func TestTheNextRunClearsOnlyWhatADeadOneLeft(t *testing.T) {
	p := newProject(t, `steps: [{run: "trap '' HUP; STALL"}]`)
	live := p.start("exec shellac run slow.yaml")
	livePids := p.stalled()
	dead := p.start("exec shellac run slow.yaml")
	deadPids := p.stalled()
	p.must(dead.Process.Kill())
	dead.ends(-1, "")
	if !process.Alive(deadPids[1]) {
		t.Fatal("the killed run left nothing to clear")
	}

	p.start("shellac run good.yaml").ends(0, "1 pass")
	if process.Alive(deadPids[1]) || !process.Alive(livePids[1]) {
		t.Errorf("alive: the dead run's job %v, the live run's job %v", process.Alive(deadPids[1]), process.Alive(livePids[1]))
	}
	p.must(syscall.Kill(livePids[1], syscall.SIGKILL))
	live.ends(0, "1 pass")
	p.untouched(deadPids...)
}

func TestAFullDisk(t *testing.T) {
	p := newProject(t, "")
	// A limit on the size of files fails a write midway, as a full disk does.
	p.start("ulimit -f 16; shellac record good.yaml -o out").ends(2, "file too large")
	p.start("shellac replay out > /dev/full").ends(2, "no space left on device")
	p.start("shellac parse out/*.cast > /dev/full").ends(2, "no space left on device")
	p.start("shellac list > /dev/full").ends(2, "no space left on device")
	p.untouched()

	p.start("echo stale >> out/*.golden").ends(0, "")
	p.before = p.files()
	p.start("ulimit -f 1; shellac replay out --update").ends(2, "file too large")
	p.untouched()
}

func TestAClosedOutputPipe(t *testing.T) {
	p := newProject(t, stallsInAStep)
	r, w, err := os.Pipe()
	p.must(err)
	p.must(r.Close())
	defer w.Close()
	for _, script := range []string{"shellac run good.yaml --repeat 100000", "shellac replay out --json", "shellac parse out/*.cast"} {
		j := p.command(script)
		j.Stdout = w
		p.must(j.Start())
		j.ends(2, "broken pipe")
	}
	p.untouched()
}

func TestAReadOnlyFolder(t *testing.T) {
	p := newProject(t, "")
	shellac := "shellac"
	if os.Geteuid() == 0 {
		shellac = "setpriv --bounding-set=-dac_override shellac"
	}
	p.start("echo stale >> out/*.golden; chmod a-w . out").ends(0, "")
	defer func() { p.start("chmod u+w . out").ends(0, "") }()
	p.before = p.files()
	p.start(shellac+" run good.yaml").ends(0, "1 pass")
	p.start(shellac+" run good.yaml --integration none").ends(2, "permission denied")
	p.start(shellac+" record good.yaml -o out").ends(2, "permission denied")
	p.start(shellac+" replay out --update").ends(2, "permission denied")
	p.start("TMPDIR=out "+shellac+" run good.yaml").ends(2, "TMPDIR")
	p.untouched()
}

func TestTwoRunsInOneFolder(t *testing.T) {
	p := newProject(t, "")
	const script = "for i in 1 2 3 4 5; do shellac record good.yaml -o out && shellac replay out --update || exit; done"
	first, second := p.start(script), p.start(script)
	first.ends(0, "")
	second.ends(0, "")
	p.start("shellac replay out").ends(0, "1 pass")
	if p.tidy(); len(p.files()) != len(p.before) {
		t.Errorf("there were %d files, and are %d", len(p.before), len(p.files()))
	}
}

// A run takes fewer cases at a time, or says why it cannot take one.
func TestFewFileDescriptors(t *testing.T) {
	p := newProject(t, "")
	statuses := map[int]bool{}
	for _, limit := range []int{8, 12, 23, 24, 38, 64} {
		j := p.start(fmt.Sprintf("ulimit -n %d; exec shellac run good.yaml --repeat 4 -j 4", limit))
		_ = j.Wait()
		status := j.ProcessState.ExitCode()
		if statuses[status] = true; status != 0 && (status != 2 || !strings.Contains(j.output.String(), "too many open files")) {
			t.Errorf("with %d descriptors, status %d:\n%s", limit, status, &j.output)
		}
		p.untouched()
	}
	if !statuses[0] || !statuses[2] {
		t.Errorf("the limits do not lie on both sides of what a run needs: %v", statuses)
	}
}
