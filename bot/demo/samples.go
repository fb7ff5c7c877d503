package demo

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/bwmarrin/discordgo"

	"podium/bot/sandbox"
	"podium/bot/view"
)

// drawOdds is one in how many results is picked with the draws left in.
const drawOdds = 4

// turn is the sample players' go at one league.
type turn struct {
	*Demo
	channel *sandbox.Channel
	players []*sandbox.Member
	spared  string            // the Report button of the visitor's own table
	pressed map[view.Verb]int // how often
}

// othersPlay has every sample player but the visitor do what the bot offers them, and says what that was.
// The visitor's table is theirs to report, until nothing else is left.
func (d *Demo) othersPlay(ctx context.Context, visitor *sandbox.Member, channel *sandbox.Channel) (string, error) {
	t := turn{Demo: d, channel: channel, pressed: map[view.Verb]int{}}
	t.players = slices.DeleteFunc(slices.Clone(d.samples), func(m *sandbox.Member) bool { return m == visitor })
	status, err := d.runUnseen(ctx, visitor, channel, "/status")
	if err != nil {
		return "", err
	}
	t.spared = reportButton(status)
	for _, step := range []func(context.Context) error{t.play, t.join, t.playVisitor, t.queue} {
		if err := step(ctx); err != nil {
			return "", err
		}
		if len(t.pressed) > 0 {
			break
		}
	}
	return t.summary(), d.rig.Settle(ctx)
}

// play has every report made before any is confirmed, so that a playoff moves on by one step only.
func (t *turn) play(ctx context.Context) error {
	if err := t.eachStatus(ctx, t.report); err != nil {
		return err
	}
	return t.eachStatus(ctx, t.agree)
}

// join fills a league that most have yet to join, or to check in to. In any other, whoever was dropped stays out.
func (t *turn) join(ctx context.Context) error {
	var outside []*sandbox.Member
	err := t.eachStatus(ctx, func(_ context.Context, player *sandbox.Member, status sandbox.Message) error {
		if len(buttons(status, view.Join)) > 0 {
			outside = append(outside, player)
		}
		return nil
	})
	if err != nil || 2*len(outside) < len(t.players) {
		return err
	}
	t.pressed[view.Join] = len(outside)
	return t.allRun(ctx, outside, "/register")
}

func (t *turn) playVisitor(ctx context.Context) error {
	t.spared = ""
	return t.play(ctx)
}

// queue finds tables in open play. Elsewhere the bot refuses, and nothing comes of it.
func (t *turn) queue(ctx context.Context) error {
	if err := t.allRun(ctx, t.players, "/queue"); err != nil {
		return err
	}
	return t.play(ctx)
}

func (t *turn) report(ctx context.Context, player *sandbox.Member, status sandbox.Message) error {
	button := reportButton(status)
	if button == "" || button == t.spared {
		return nil
	}
	offer, err := t.press(ctx, player, status, button)
	if err != nil {
		return err
	}
	defer t.rig.Box.DeleteMessage(offer.ID)
	results := buttons(offer, view.PickResult)
	if t.luck.IntN(drawOdds) > 0 {
		results = slices.DeleteFunc(results, func(c sandbox.Component) bool { return c.Style == int(discordgo.SecondaryButton) })
	}
	if len(results) == 0 {
		return nil
	}
	reply, err := t.pressAny(ctx, player, offer, results)
	for err == nil && len(buttons(reply, view.Resume)) > 0 { // who came next
		reply, err = t.pressAny(ctx, player, reply, buttons(reply, view.Resume))
	}
	if err != nil {
		return err
	}
	return t.claimBonus(ctx, player)
}

func (t *turn) pressAny(ctx context.Context, player *sandbox.Member, message sandbox.Message, choices []sandbox.Component) (sandbox.Message, error) {
	return t.press(ctx, player, message, choices[t.luck.IntN(len(choices))].CustomID)
}

// claimBonus has a player take the first on the list, in a league that has any.
func (t *turn) claimBonus(ctx context.Context, player *sandbox.Member) error {
	answer, err := player.Run(ctx, t.channel, "/bonus")
	defer t.rig.Box.DeleteMessage(answer.Message.ID)
	if menus := buttons(answer.Message, view.PickBonus); err == nil && len(menus) > 0 {
		_, err = player.Choose(ctx, answer.Message, menus[0].CustomID, menus[0].Options[0].Value)
	}
	return err
}

func (t *turn) agree(ctx context.Context, player *sandbox.Member, status sandbox.Message) error {
	for _, button := range buttons(status, view.Confirm, view.AnswerOffer) {
		if button.Style != int(discordgo.SuccessButton) {
			continue
		}
		if _, err := t.press(ctx, player, status, button.CustomID); err != nil {
			return err
		}
	}
	return nil
}

// press presses a button, and dismisses any new reply that has nothing more to ask.
func (t *turn) press(ctx context.Context, player *sandbox.Member, message sandbox.Message, button string) (sandbox.Message, error) {
	answer, err := player.Press(ctx, message, button)
	action := view.ParseAction(button)
	t.pressed[action.Verb]++
	if !answer.Updated && action.Verb != view.OfferResult {
		t.rig.Box.DeleteMessage(answer.Message.ID)
	}
	return answer.Message, err
}

// eachStatus has every player act on their /status, and then dismiss it.
func (t *turn) eachStatus(ctx context.Context, use func(context.Context, *sandbox.Member, sandbox.Message) error) error {
	for _, player := range t.players {
		answer, err := player.Run(ctx, t.channel, "/status")
		if err == nil {
			err = use(ctx, player, answer.Message)
		}
		t.rig.Box.DeleteMessage(answer.Message.ID)
		if err != nil {
			return err
		}
	}
	return nil
}

func (t *turn) allRun(ctx context.Context, players []*sandbox.Member, command string) error {
	for _, player := range players {
		if _, err := t.runUnseen(ctx, player, t.channel, command); err != nil {
			return err
		}
	}
	return nil
}

func (t *turn) summary() string {
	var done []string
	for _, deed := range []struct {
		verb  view.Verb
		words string
	}{{view.Join, "joined"}, {view.PickResult, "reported"}, {view.Confirm, "confirmed"}, {view.AnswerOffer, "accepted a time"}} {
		if count := t.pressed[deed.verb]; count > 0 {
			done = append(done, fmt.Sprint(count, " ", deed.words))
		}
	}
	if len(done) == 0 {
		return "The sample players have nothing to do in #" + t.channel.Name + " now."
	}
	return "Sample players: " + strings.Join(done, ", ") + "."
}

// runUnseen types a command and dismisses the reply, so that a visitor who takes this member's place finds no clutter.
func (d *Demo) runUnseen(ctx context.Context, member *sandbox.Member, channel *sandbox.Channel, command string) (sandbox.Message, error) {
	answer, err := member.Run(ctx, channel, command)
	d.rig.Box.DeleteMessage(answer.Message.ID)
	return answer.Message, err
}

// buttons finds buttons by what they do, which outlasts their wording.
func buttons(message sandbox.Message, verbs ...view.Verb) []sandbox.Component {
	return slices.DeleteFunc(message.Components(), func(c sandbox.Component) bool {
		action := view.ParseAction(c.CustomID)
		return !slices.Contains(verbs, action.Verb)
	})
}

// reportButton is the custom ID that starts a first report, or "". A change or a late result has a grey button.
func reportButton(status sandbox.Message) string {
	for _, button := range buttons(status, view.OfferResult) {
		if button.Style == int(discordgo.PrimaryButton) {
			return button.CustomID
		}
	}
	return ""
}
