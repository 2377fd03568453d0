// Package chromium starts a headless browser that reaches nothing but loopback.
package chromium

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"github.com/chromedp/chromedp"
)

// Find returns the browser that SHELLAC_CHROMIUM names, or else the first that is installed.
func Find() (string, error) {
	if named := os.Getenv("SHELLAC_CHROMIUM"); named != "" {
		path, err := exec.LookPath(named)
		if err != nil {
			return "", fmt.Errorf("SHELLAC_CHROMIUM: %w", err)
		}
		return path, nil
	}
	for _, name := range []string{
		"chromium", "chromium-browser", "google-chrome", "google-chrome-stable",
		"/Applications/Chromium.app/Contents/MacOS/Chromium", "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
	} {
		if path, err := exec.LookPath(name); err == nil {
			return path, nil
		}
	}
	return "", errors.New("chromium is not installed: there is none on PATH (Debian's package is chromium; SHELLAC_CHROMIUM names another)")
}

// Start returns a chromedp context with one blank page. The browser's files go
// under dir, and env is added to an otherwise clean environment. The context is
// done when the browser is lost, and stop returns once it has exited.
//
// It is driven through a pipe, so it opens no port. Its sandbox is off only for
// root, under whom it would refuse to start.
func Start(ctx context.Context, dir string, env ...string) (_ context.Context, stop func(), _ error) {
	path, err := Find()
	if err != nil {
		return nil, nil, err
	}
	ctx, stopBrowser := chromedp.NewExecAllocator(ctx, append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(path), chromedp.UserDataDir(filepath.Join(dir, "chromium")), chromedp.StartTimeout(2*time.Minute),
		chromedp.NoInheritEnv, chromedp.Env("PATH="+os.Getenv("PATH"), "HOME="+dir), chromedp.Env(env...),
		chromedp.Flag("no-sandbox", os.Getuid() == 0), chromedp.DisableGPU,
		chromedp.Flag("disable-component-update", true), chromedp.Flag("no-proxy-server", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"),
	)...)
	quiet := func(string, ...any) {}
	ctx, closePage := chromedp.NewContext(ctx, chromedp.WithLogf(quiet), chromedp.WithErrorf(quiet))
	stop = func() { closePage(); stopBrowser() }
	if err := chromedp.Do(ctx); err != nil {
		stop()
		return nil, nil, fmt.Errorf("cannot start %s: %w", path, err)
	}
	return ctx, stop, nil
}
