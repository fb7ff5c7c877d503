package bot

import (
	"strings"

	"podium/bot/discord"
	"podium/league"
	"podium/league/phrase"
)

var placeOptions = []string{"second", "third", "fourth"}

// askingOption says how far the buttons that ask for a pod's places have got.
const askingOption = "asking"

// order reads the options that say how the losers of a pod finished.
func (r *request) order() league.OrderByName {
	order := league.OrderByName{Asking: league.Asking(r.text(askingOption))}
	for i, option := range placeOptions {
		order.Next[i] = r.nameIn(r.text(option))
	}
	for name := range strings.SplitSeq(r.text("out"), ",") {
		order.Out = append(order.Out, r.nameIn(name))
	}
	return order
}

// withPlacesAdvice follows the reply to a command that named only a winner, in a league where the other places score too.
func (r *request) withPlacesAdvice(reply discord.Message, l *league.League, t *league.Table) discord.Message {
	won := r.text("winner") != "" || phrase.Lower(r.text("result")) == "win"
	if !won || r.text(askingOption)+r.text("second") != "" || !l.SettingsOf(t).ByPlace() || len(t.Present()) < 3 {
		return reply
	}
	return r.view.WithSentence(reply, phrase.Say("-# To tell the others apart, give second, third and fourth too."))
}

// nameIn turns a mention, a suggestion's label or "me" into a name as League.Find takes it.
func (r *request) nameIn(text string) string {
	if strings.EqualFold(strings.TrimSpace(text), "me") {
		return r.in.Caller.ID
	}
	return r.view.PlayerIn(unmention(text))
}

// thenPlaces has an answer that says who won go on to the other places, in a league that scores them.
func thenPlaces(a answer) answer {
	a.Options[askingOption] = string(league.AskMore)
	return a
}

// askPlace turns a league's wish for one more place into a question.
func askPlace(next league.WhoNext) question {
	q := question{text: next.Question}
	for _, step := range next.Steps {
		options := map[string]string{"out": strings.Join(step.Order.Out, ","), askingOption: string(step.Order.Asking)}
		for i, option := range placeOptions {
			options[option] = step.Order.Next[i]
		}
		q.answers = append(q.answers, answer{Label: step.Label, Options: options})
	}
	return q
}
