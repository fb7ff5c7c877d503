//go:build linux

package e2e

import (
	"bytes"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"

	"podium/bot/sandbox"
	"podium/storage"
)

var binaries string // a folder outside the checkout

func TestMain(m *testing.M) {
	_ = flag.Set("test.parallel", "12") // the tests mostly wait for the bot's timers
	var err error
	if binaries, err = os.MkdirTemp("", "podium-e2e"); err != nil {
		panic(err)
	}
	defer os.RemoveAll(binaries)
	m.Run()
}

var install = sync.OnceValue(func() error {
	// Listing the sources tells go test that a cached result depends on them.
	err := filepath.WalkDir("..", func(_ string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Name() == ".git" {
			return fs.SkipDir
		}
		return nil
	})
	if err != nil {
		return err
	}
	build := exec.Command("go", "install", "podium/cmd/podium")
	build.Env = append(os.Environ(), "GOBIN="+binaries)
	if output, err := build.CombinedOutput(); err != nil {
		return fmt.Errorf("go install: %w\n%s", err, output)
	}
	return nil
})

// process is one run of a program.
type process struct {
	*world
	command *exec.Cmd
	exited  chan struct{}
	address string // of its HTTP server

	mu      sync.Mutex
	written bytes.Buffer
}

func (p *process) Write(data []byte) (int, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.written.Write(data)
}

func (p *process) output() string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.written.String()
}

// spawn starts a program with the world's variables and no others. Whatever it prints is
// searched for secrets at the end of the test.
func (w *world) spawn(program string, args ...string) *process {
	p := &process{world: w, command: exec.Command(program, args...), exited: make(chan struct{})}
	p.command.Dir, p.command.Stdout, p.command.Stderr = w.dir, p, p
	p.command.Env = []string{"PATH=" + binaries + ":" + os.Getenv("PATH"), "PODIUM_DISCORD_URL=" + w.box.URL()}
	for name, value := range w.env {
		p.command.Env = append(p.command.Env, name+"="+value)
	}
	p.command.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	w.check(p.command.Start())
	go func() {
		_ = p.command.Wait() // exitCode tells
		close(p.exited)
	}()
	w.Cleanup(func() {
		p.kill()
		output := p.output()
		for _, secret := range []string{sandbox.Token, wrongToken, interactionToken, password} {
			if strings.Contains(output, secret) {
				w.Errorf("the output gives away %q", secret)
			}
		}
		if !w.troubled && strings.Contains(output, "level=ERROR") {
			w.Error("the bot logged an error")
		}
		if _, race, found := strings.Cut(output, "DATA RACE"); found { // built with GOFLAGS=-race
			w.Error("the bot has a data race:", race)
		}
		if w.Failed() {
			w.Logf("%v printed:\n%s", args, output[max(0, len(output)-2000):])
		}
	})
	return p
}

func (w *world) podium(args ...string) *process {
	return w.spawn(filepath.Join(binaries, "podium"), args...)
}

var listening = regexp.MustCompile(`msg=listening address=(\S+)\n`)

// serve starts the bot, and waits until it says that it is healthy.
func (w *world) serve() *process {
	w.Helper()
	p := w.podium("serve")
	w.await("the bot to listen", func() bool {
		if closed(p.exited) {
			w.Fatal("the bot ended")
		}
		return listening.MatchString(p.output())
	})
	p.address = "http://" + listening.FindStringSubmatch(p.output())[1]
	p.awaitHealth(http.StatusOK)
	return p
}

func (p *process) get(path string) (status int, body string) {
	response, err := http.Get(p.address + path)
	p.check(err)
	defer response.Body.Close()
	data, err := io.ReadAll(response.Body)
	p.check(err)
	return response.StatusCode, string(data)
}

func (p *process) awaitHealth(want int) (body string) {
	p.Helper()
	p.await(fmt.Sprint("/healthz to give ", want), func() bool {
		var status int
		status, body = p.get("/healthz")
		return status == want
	})
	return body
}

func (p *process) metric(name string) float64 {
	p.Helper()
	_, body := p.get("/metrics")
	return p.numberAfter(body, "\n"+name+" ")
}

func (w *world) numberAfter(text, label string) float64 {
	w.Helper()
	_, rest, found := strings.Cut(text, label)
	if !found {
		w.Fatalf("%q is missing from:\n%s", label, text)
	}
	number, err := strconv.ParseFloat(strings.Fields(rest)[0], 64)
	w.check(err)
	return number
}

// drain waits until every new post has been delivered. Edits wait for seconds, to be merged.
func (p *process) drain() {
	p.Helper()
	p.await("the outbox to empty", func() bool {
		return p.count("SELECT count(*) FROM posts WHERE lane <> $1", int(storage.MergeLane)) == 0
	})
}

func (p *process) exitCode() int {
	p.Helper()
	p.await("the program to end", func() bool { return closed(p.exited) })
	return p.command.ProcessState.ExitCode()
}

// ends waits for the program to end with a code, having printed some words.
func (p *process) ends(code int, words ...string) {
	p.Helper()
	if got := p.exitCode(); got != code {
		p.Fatalf("the exit code is %d, want %d", got, code)
	}
	p.expect(p.output(), words...)
}

func (p *process) terminate() { p.check(p.command.Process.Signal(syscall.SIGTERM)) }

func (p *process) stop() {
	p.Helper()
	p.terminate()
	p.ends(0)
}

func (p *process) kill() {
	_ = p.command.Process.Kill() // it may have ended already
	<-p.exited
}

func closed(signal <-chan struct{}) bool {
	select {
	case <-signal:
		return true
	default:
		return false
	}
}
