package harness

import (
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/shellac-harness/shellac/cast/atomicfile"
	"github.com/shellac-harness/shellac/harness/report"
)

// reporters returns those that the flags, and the CI system, call for.
func (o Options) reporters(total int, began time.Time) (all []report.Reporter) {
	log := o.Stdout
	if o.JSON {
		all, log = append(all, report.JSON(o.Stdout)), o.Stderr
	} else {
		all = append(all, report.Text(report.NewConsole(o.Stdout), total, began))
	}
	if o.JUnit != "" {
		all = append(all, report.JUnit(o.JUnit, total))
	}
	if o.HTML != "" {
		all = append(all, report.HTML(o.HTML, total))
	}
	if os.Getenv("GITHUB_ACTIONS") == "true" {
		all = append(all, report.GitHub(log, os.Getenv("GITHUB_STEP_SUMMARY"), total))
	}
	return all
}

// checkReports proves that the reports can be written, ahead of long work.
func (o Options) checkReports() error {
	if o.JUnit != "" && filepath.Clean(o.JUnit) == filepath.Clean(o.HTML) {
		return fmt.Errorf("--junit and --html both name %s", o.JUnit)
	}
	for _, file := range []string{o.JUnit, o.HTML} {
		if file == "" {
			continue
		}
		if ext := filepath.Ext(file); ext == ".cast" || ext == ".golden" || ext == ".yaml" {
			return fmt.Errorf("a report would replace %s: name a file that ends in .xml or .html", file)
		}
		if err := atomicfile.Check(file); err != nil {
			return err
		}
	}
	return nil
}
