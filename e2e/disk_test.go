//go:build linux

package e2e

import (
	"errors"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"podium/bot/sandbox"
	"podium/league"
	"podium/league/progress"
)

func TestAFullDiskGetsAnHonestReply(t *testing.T) {
	w := newTest(t, sandbox.Config{})
	if err := syscall.Mount("tmpfs", w.dir, "tmpfs", 0, "size=16m"); err != nil {
		t.Skip("cannot mount a small disk: ", err)
	}
	t.Cleanup(func() { w.check(syscall.Unmount(w.dir, syscall.MNT_DETACH)) })
	filler := filepath.Join(w.dir, "filler")
	outlastFailingWrites(w, "disk is full", func(*process) {
		if err := os.WriteFile(filler, make([]byte, 16<<20), 0o600); !errors.Is(err, syscall.ENOSPC) {
			t.Fatal("the disk is not full: ", err)
		}
	}, func(*process) { w.check(os.Remove(filler)) })
}

func TestAFailingDiskGetsAnHonestReply(t *testing.T) {
	w := newTest(t, sandbox.Config{})
	outlastFailingWrites(w, "reference", func(p *process) { p.limitFiles(1) }, func(p *process) { p.limitFiles(unix.RLIM_INFINITY) })
}

func (p *process) limitFiles(size uint64) {
	p.check(unix.Prlimit(p.command.Process.Pid, unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: size, Max: unix.RLIM_INFINITY}, nil))
}

// Discord forgets a nonce within minutes, and a disk can stay full for days.
func TestAPostThatCannotBeRecordedIsNotSentAgain(t *testing.T) {
	w := newTest(t, sandbox.Config{})
	w.troubled = true
	bot := w.serve()
	c := w.newClub(2).found("preset:swiss")
	bot.drain()
	w.box.Inject(sandbox.Fault{Route: sandbox.SendMessage, Status: http.StatusTooManyRequests, RetryAfter: 50 * time.Millisecond, Times: -1})
	c.edit(func(e *league.Edit) error {
		progress.Share(e, league.PostStandings, 0)
		return nil
	})
	bot.limitFiles(1)
	w.box.ClearFaults()
	w.await("the post", func() bool { return len(c.channel.Messages(nil)) == 2 })
	sends := func() int { return w.box.Counters().ByRoute[sandbox.SendMessage] }
	failures := func() int { return strings.Count(bot.output(), "level=ERROR") }
	sent, failed := sends(), failures()
	w.await("further tries", func() bool { return failures() > failed+1 })
	bot.limitFiles(unix.RLIM_INFINITY)
	bot.drain()
	if again := sends() - sent; again > 0 {
		t.Errorf("it was sent %d more times", again)
	}
}

func outlastFailingWrites(w *world, reply string, spoil, mend func(*process)) {
	w.troubled = true
	bot := w.serve()
	c := w.newClub(4).found("preset:swiss")
	c.run(c.moderator, "/pair")
	tables := c.league().Tables()
	c.run(c.reportOf(tables[0]))
	bot.drain()

	spoil(bot)
	w.expect(c.run(c.reportOf(tables[1])).Text(), reply)
	w.expect(c.run(c.moderator, "/pair force:True").Text(), reply)
	w.expect(c.run(c.players[0], "/standings").Text(), "Winter League")
	if l := c.league(); len(l.Rounds()) != 1 || l.LastReport != 1 {
		w.Fatalf("the bot shows %d rounds and %d reports, and has saved one of each", len(l.Rounds()), l.LastReport)
	}

	mend(bot)
	c.reportRound()
	c.run(c.moderator, "/pair")
	bot.kill()
	w.serve().drain()
	l := c.league()
	if len(l.Rounds()) != 2 || l.LastReport != 2 {
		w.Errorf("there are %d rounds and %d reports, want two of each", len(l.Rounds()), l.LastReport)
	}
	c.checkRounds(l)
	c.checkPosts(l)
	w.checkIntegrity()
}

// followGuide runs the first block of commands under a heading of the hosting guide.
func (w *world) followGuide(heading string) {
	w.Helper()
	guide, err := os.ReadFile("../docs/hosting.md")
	w.check(err)
	_, section, found := strings.Cut(string(guide), "# "+heading+"\n")
	_, block, fenced := strings.Cut(section, "```sh\n")
	if !found || !fenced {
		w.Fatalf("the guide has no commands under %q", heading)
	}
	commands, _, _ := strings.Cut(block, "```")
	w.spawn("sh", "-ec", commands).ends(0)
}

func TestABackupIsMadeAndRestoredAsTheGuideSays(t *testing.T) {
	w := newTest(t, sandbox.Config{})
	bot := w.serve()
	c := w.newClub(4).found("preset:swiss")
	c.run(c.moderator, "/pair")
	c.reportRound()
	bot.drain()
	before := string(c.export("league.json").Data)
	w.followGuide("Back up")

	c.run(c.moderator, "/pair")
	bot.kill() // which leaves a write-ahead log that must not be played onto the backup
	w.followGuide("Restore")
	w.serve()
	if after := string(c.export("league.json").Data); after != before {
		t.Errorf("restored:\n%s\nbacked up:\n%s", after, before)
	}
	c.run(c.moderator, "/pair")
	if rounds := len(c.league().Rounds()); rounds != 2 {
		t.Errorf("the restored league has gone on to %d rounds", rounds)
	}
	w.checkIntegrity()
}
