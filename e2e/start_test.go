//go:build linux

package e2e

import (
	"bytes"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"

	"podium/bot"
	"podium/bot/sandbox"
)

func TestABadSetUpEndsWithWhatToDo(t *testing.T) {
	notPostgres := httptest.NewServer(http.NotFoundHandler())
	notPostgres.Config.SetKeepAlivesEnabled(false)
	t.Cleanup(notPostgres.Close)
	taken := notPostgres.Listener.Addr().(*net.TCPAddr).String()
	type variables = map[string]string
	for name, test := range map[string]struct {
		env   variables
		words []string
	}{
		"no token":               {variables{"DISCORD_TOKEN": ""}, []string{"no bot token", "DISCORD_TOKEN"}},
		"rejected token":         {variables{"DISCORD_TOKEN": wrongToken}, []string{"rejected", "Reset Token"}},
		"token as its file":      {variables{"DISCORD_TOKEN": "", "DISCORD_TOKEN_FILE": sandbox.Token}, []string{"DISCORD_TOKEN_FILE", "no such file"}},
		"token as the key":       {variables{"DISCORD_PUBLIC_KEY": sandbox.Token}, []string{"DISCORD_PUBLIC_KEY", "General Information"}},
		"another's key":          {variables{"DISCORD_PUBLIC_KEY": strings.Repeat("ab", 32)}, []string{"not this application's key"}},
		"key without an address": {variables{"DISCORD_PUBLIC_KEY": strings.Repeat("ab", 32), "PODIUM_LISTEN": ""}, []string{"Set PODIUM_LISTEN"}},
		"address in use":         {variables{"PODIUM_LISTEN": taken}, []string{"PODIUM_LISTEN", "in use"}},
		"port without a colon":   {variables{"PODIUM_LISTEN": "8080"}, []string{"PODIUM_LISTEN", ":8080"}},
		"pages without a URL":    {variables{"PODIUM_WEB_LISTEN": "127.0.0.1:0"}, []string{"need both", "PODIUM_PUBLIC_URL"}},
		"URL without a scheme":   {variables{"PODIUM_WEB_LISTEN": "127.0.0.1:0", "PODIUM_PUBLIC_URL": "example.org"}, []string{"PODIUM_PUBLIC_URL", "https://"}},
		"policy with no scheme":  {variables{"PODIUM_PRIVACY_URL": "example.org/privacy"}, []string{"PODIUM_PRIVACY_URL", "https://"}},
		"policy too long":        {variables{"PODIUM_PRIVACY_URL": "https://example.org/" + strings.Repeat("p", 500)}, []string{"512"}},
		"missing folder":         {variables{"PODIUM_DATABASE": "nowhere/podium.db"}, []string{"nowhere/podium.db", "no such file"}},
		"mistyped URL":           {variables{"PODIUM_DATABASE": "postgress://podium:" + password + "@" + taken}, []string{"postgres://"}},
		"malformed URL":          {variables{"PODIUM_DATABASE": "postgres://podium:" + password + "/%@" + taken}, []string{"percent-encoded"}},
		"not PostgreSQL":         {variables{"PODIUM_DATABASE": "postgres://podium:" + password + "@" + taken + "/podium?sslmode=disable&connect_timeout=1"}, []string{"PostgreSQL"}},
	} {
		t.Run(name, func(t *testing.T) {
			w := newTest(t, sandbox.Config{})
			for name, value := range test.env {
				w.env[name] = value
			}
			p := w.podium("serve")
			p.ends(1, test.words...)
			if output := p.output(); strings.Contains(output, "is running") || strings.Count(output, "cannot open") > 1 {
				t.Errorf("the message misleads or repeats itself: %s", output)
			}
		})
	}
}

func TestTheTokenComesFromAFile(t *testing.T) {
	w := newTest(t, sandbox.Config{})
	delete(w.env, "DISCORD_TOKEN")
	w.env["DISCORD_TOKEN_FILE"] = w.write("token", sandbox.Token+"\r\n")
	p := w.serve()
	p.terminate()
	p.ends(0, "client_id="+sandbox.ApplicationID, fmt.Sprint("permissions=", uint64(bot.Permissions)))
}

func TestHelpLinksThePrivacyPolicy(t *testing.T) {
	const policy = "https://example.org/legal?of=podium#privacy"
	w := newTest(t, sandbox.Config{})
	w.env["PODIUM_PRIVACY_URL"] = policy
	w.serve()
	c := w.newClub(2).found("preset:swiss")
	reader := c.channel.Guild.AddMember("Reader")
	for _, channel := range []*sandbox.Channel{c.channel, c.channel.Guild.AddChannel("general")} {
		answer, err := reader.Run(t.Context(), channel, "/help")
		w.check(err)
		if buttons := answer.Message.Components(); len(buttons) != 1 || buttons[0].URL != policy {
			t.Errorf("/help in #%s has the buttons %+v", channel.Name, buttons)
		}
	}
}

func TestAResetTokenEndsTheBot(t *testing.T) {
	w := newTest(t, sandbox.Config{})
	p := w.serve()
	w.box.RevokeToken()
	p.ends(1, "rejected", "Reset Token")
}

func TestANewerDatabaseIsRefusedUntouched(t *testing.T) {
	w := newTest(t, sandbox.Config{})
	p := w.serve()
	w.newClub(2).found("preset:swiss")
	p.stop()
	w.execute("INSERT INTO podium_migrations VALUES (999)")
	before, err := os.ReadFile(w.database())
	w.check(err)
	w.podium("serve").ends(1, "newer release", "upgrade")
	after, err := os.ReadFile(w.database())
	w.check(err)
	if !bytes.Equal(before, after) {
		t.Error("the file has changed")
	}
}

func TestSIGTERMFinishesTheWorkInHand(t *testing.T) {
	w := newTest(t, sandbox.Config{})
	p := w.serve()
	c := w.newClub(2).found("preset:swiss")
	c.run(c.moderator, "/pair")
	table := c.league().Tables()[0]

	// Holding the write lock keeps the report in hand, and the bot says that it is thinking.
	lock := w.connect()
	defer lock.Close()
	_, err := lock.Exec("BEGIN IMMEDIATE")
	w.check(err)
	answers := func() int { return w.box.Counters().ByRoute[sandbox.AnswerInteraction] }
	before, answered := answers(), make(chan error, 1)
	go func() {
		reporter, typed := c.reportOf(table)
		_, err := reporter.Run(t.Context(), c.channel, typed)
		answered <- err
	}()
	w.await("the deferral", func() bool { return answers() > before })
	p.terminate()
	w.await("the bot to hang up", func() bool { return !w.box.Connected() })
	w.check(lock.Close())
	w.check(<-answered)
	p.ends(0)

	w.serve().drain()
	l := c.league()
	if l.LastReport != 1 {
		t.Errorf("%d reports were saved", l.LastReport)
	}
	c.checkPosts(l)
}
