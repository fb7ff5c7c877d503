package demo

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"image/png"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/bwmarrin/discordgo"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"podium/bot/discord"
	"podium/bot/sandbox"
)

const attachedPage = `<title>Inert</title><style>h1 { color: rgb(1, 2, 3) }</style><h1>Table</h1><script>document.title = "Ran"</script>`

// showcase has one of each thing that a reply can carry, with texts as long as Discord allows.
func showcase(t *testing.T) discord.Message {
	var picture bytes.Buffer
	if err := png.Encode(&picture, image.NewGray(image.Rect(0, 0, 1200, 630))); err != nil {
		t.Fatal(err)
	}
	long := strings.Repeat("W", discord.MaxChoiceText)
	fruit := []discordgo.SelectMenuOption{{Label: "Fig", Value: "f"}, {Label: "Date", Value: "d", Description: long}, {Label: long, Value: "w"}}
	return discord.Message{
		Rows: []discordgo.ActionsRow{
			{Components: []discordgo.MessageComponent{discordgo.SelectMenu{CustomID: "one", Placeholder: "One " + long, Options: fruit}}},
			{Components: []discordgo.MessageComponent{discordgo.SelectMenu{CustomID: "some", Placeholder: "Some", Options: fruit, MaxValues: 2}}},
			{Components: []discordgo.MessageComponent{discordgo.SelectMenu{CustomID: "who", Placeholder: "Who", MenuType: discordgo.UserSelectMenu, MaxValues: 3}}},
		},
		Files: []discord.File{{Name: "table.html", Data: []byte(attachedPage)}, {Name: "table.png", Data: picture.Bytes()}, {Name: "table.svg", Data: []byte("<svg/>")}},
	}
}

// replaceBot hands interactions to a bot that opens forms for /status and /queue, shows the showcase for any other command,
// and repeats what it is sent.
func replaceBot(t *testing.T, d *Demo) {
	client, err := discord.New(discord.Config{Token: sandbox.Token, URL: d.rig.Box.URL(), Unpaced: true})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(client.Close)
	shown := showcase(t)
	answer := func(ctx context.Context, in *discord.Interaction) error {
		switch {
		case in.Path == "status":
			return client.OpenModal(ctx, in, discord.Modal{CustomID: "form", Title: "Settings", Inputs: []discordgo.TextInput{
				{CustomID: "lines", Label: "Settings", Style: discordgo.TextInputParagraph, Required: true, Value: strings.Repeat("win: 3\n", 200)},
			}})
		case in.Path == "queue":
			fruit := discordgo.SelectMenu{CustomID: "fruit", Options: []discordgo.SelectMenuOption{{Label: "Fig", Value: "f"}}}
			who := discordgo.SelectMenu{CustomID: "who", MenuType: discordgo.UserSelectMenu, MinValues: new(0), MaxValues: 2}
			menus := []discord.Menu{{Label: "Fruit", Select: fruit}, {Label: "Who", Select: who}}
			return client.OpenModal(ctx, in, discord.Modal{CustomID: "menus", Title: "Menus", Menus: menus})
		case in.Kind == discord.Command:
			return client.Reply(ctx, in, shown)
		}
		text := fmt.Sprintf("%s %v %s", in.CustomID, append(in.Values, in.Chosen["fruit"]...), in.Fields["lines"])
		for _, id := range append(in.Values, in.Chosen["who"]...) {
			text += in.Resolved.Users[id].Name
		}
		return client.Reply(ctx, in, discord.Message{Content: text})
	}
	endpoint, err := client.Endpoint(d.rig.Box.PublicKey(), func(ctx context.Context, in *discord.Interaction) {
		if err := answer(ctx, in); err != nil {
			t.Error(err)
		}
	})
	if err != nil {
		t.Fatal(err)
	}
	server := httptest.NewServer(endpoint)
	t.Cleanup(server.Close)
	d.rig.Box.DeliverTo(server.URL)
}

func TestComponents(t *testing.T) {
	d, url := serve(t)
	replaceBot(t, d)
	b := browse(t, url)
	b.run("/help")
	b.step("one choice", func(b browser) {
		b.tap(".menu", "One")
		b.tap(".entry", "Date")
		b.want(".private .content", "one [d]")
	})
	b.step("several choices", func(b browser) {
		b.tap(".menu", "Some")
		b.want("dialog button:disabled", "Select")
		b.tap(".entry", "WWW")
		b.tap(".entry", "Fig")
		b.want(".entry:has(:disabled)", "Date")
		b.tap("dialog button", "Select")
		b.want(".private .content", "some [f w]")
	})
	b.step("members", func(b browser) {
		b.tap(".menu", "Who")
		b.tap(".entry", "Ben")
		b.tap(".entry", "Noor")
		b.tap("dialog button", "Select")
		b.want(".private .content", "BenNoor")
	})
	b.step("a long form", func(b browser) {
		b.run("/status")
		b.keys("draw: 1", kb.Enter, "loss: 0")
		b.tap("dialog button", "Submit")
		b.want(".private .content", strings.Repeat("win: 3\n", 200)+"draw: 1\nloss: 0")
	})
	b.step("a form with menus", func(b browser) {
		b.run("/queue")
		b.want("dialog label:first-of-type", "Fruit *")
		valid := func(chosen string) bool {
			return evaluate[bool](b, `(() => {
				for (const option of document.querySelectorAll("dialog option")) option.selected = /^(`+chosen+`)/.test(option.text);
				for (const box of document.querySelectorAll("dialog select")) box.dispatchEvent(new Event("change"));
				return document.querySelector("dialog form").checkValidity();
			})()`)
		}
		if got := fmt.Sprint(valid("Ben"), valid("."), valid("Fig"), valid("Fig|Ben|Noor")); got != "false false true true" {
			b.Errorf("with no fruit, too many members, none and two, the form is valid: %s", got)
		}
		b.tap("dialog button", "Submit")
		b.want(".private .content", "menus [f] BenNoor")
	})
	b.step("files", func(b browser) {
		served := evaluate[string](b, `Promise.all([...document.querySelectorAll(".file a, a.picture")].map(async link => {
			const {headers} = await fetch(link.href);
			return (link.download ? "save " : "open ") + headers.get("Content-Type");
		})).then(all => all.join(", "))`)
		if want := "open text/html; charset=utf-8, save text/html; charset=utf-8, open image/png, save application/octet-stream"; served != want {
			b.Errorf("got %q, want %q", served, want)
		}
		if err := chromedp.Do(b.ctx, chromedp.Navigate(evaluate[string](b, find(".file a", "table.html")+".href"))); err != nil {
			b.Fatal(err)
		}
		opened := evaluate[string](b, `[document.title, origin, getComputedStyle(document.querySelector("h1")).color].join(" ")`)
		if want := "Inert null rgb(1, 2, 3)"; opened != want {
			b.Errorf("the opened page has %q, want %q", opened, want)
		}
	})
}
