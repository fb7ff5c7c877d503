package league

import (
	"reflect"
	"testing"
	"time"
)

// hour is a time so many hours after a window's opening.
func hour(hours float64) time.Time {
	return time.Date(2027, 1, 4, 0, 0, 0, 0, time.UTC).Add(time.Duration(hours * float64(time.Hour)))
}

func TestAWindowRunsFromItsDelivery(t *testing.T) {
	for name, c := range map[string]struct{ length, delivered, ends float64 }{
		"at once":                    {24, 0, 24},
		"after the usual moment":     {24, 0.01, 24},
		"late":                       {24, 3, 27},
		"after it would have ended":  {24, 30, 54},
		"a moment of a short window": {0.5, 1.0 / 64, 0.5 + 1.0/64},
	} {
		w := Window{From: hour(0), Ends: hour(c.length)}
		if w.Elapse(nil, hour(c.delivered)); w.Over || !w.DueAt().IsZero() {
			t.Errorf("%s: the window ran untold: %+v", name, w)
		}
		w.Start(hour(c.delivered))
		if w.Start(hour(100)); !w.DueAt().Equal(hour(c.ends)) {
			t.Errorf("%s: ends %v, want %v", name, w.DueAt(), hour(c.ends))
		}
	}
}

func TestAWindowGivesBackWhatAnOutageTook(t *testing.T) {
	const over = 0
	for name, c := range map[string]struct {
		length    float64
		down      [][2]float64
		now, ends float64
	}{
		"not yet due":                      {168, [][2]float64{{150, 160}}, 160, 168},
		"no outage":                        {168, nil, 168, over},
		"midweek":                          {168, [][2]float64{{24, 144}}, 168, over},
		"a tenth of the last day":          {168, [][2]float64{{150, 152.4}}, 168, over},
		"over a tenth":                     {168, [][2]float64{{150, 153}}, 168, 171},
		"over a tenth between two":         {168, [][2]float64{{150, 152}, {160, 161}}, 168, 171},
		"reaching into the last day":       {168, [][2]float64{{100, 150}}, 168, 174},
		"all but the last of it":           {168, [][2]float64{{1, 167.75}}, 168, 191.75},
		"over the end":                     {168, [][2]float64{{167, 200}}, 200, 201},
		"over the end, and earlier":        {168, [][2]float64{{150, 151}, {167, 200}}, 200, 202},
		"from the very end":                {168, [][2]float64{{168, 200}}, 200, 200 + 5.0/60},
		"all of it":                        {168, [][2]float64{{0, 200}}, 200, 224},
		"a tenth of a short window":        {10, [][2]float64{{2, 3}}, 10, over},
		"over a tenth of a short window":   {10, [][2]float64{{2, 3.5}}, 10, 11.5},
		"from before a short window":       {10, [][2]float64{{-20, 0.5}}, 10, over},
		"a slow tick":                      {168, nil, 168.2, over},
		"an outage that went unrecorded":   {168, nil, 170, 194},
		"likewise, of a short window only": {10, nil, 20, 30},
	} {
		var outages []Outage
		for _, down := range c.down {
			outages = append(outages, Outage{hour(down[0]), hour(down[1])})
		}
		w := Window{From: hour(0), Ends: hour(c.length), Told: true}
		if w.Elapse(outages, hour(c.now)); w.Over != (c.ends == over) || !w.Over && w.Ends.Sub(hour(c.ends)).Abs() > time.Second {
			t.Errorf("%s: got %+v, want an end at hour %v", name, w, c.ends)
		}
		if !w.Repaid.IsZero() && (w.Elapse(outages, w.Ends) || !w.Over) {
			t.Errorf("%s: the same outage was given back twice: %+v", name, w)
		}
	}
}

func TestAWindowIsRewoundWithTheClock(t *testing.T) {
	for name, c := range map[string]struct{ was, want Window }{
		"opened ahead":     {Window{From: hour(1000), Ends: hour(1024)}, Window{From: hour(5), Ends: hour(29)}},
		"lengthened ahead": {Window{From: hour(0), Repaid: hour(1000), Ends: hour(1012)}, Window{From: hour(5), Ends: hour(17)}},
		"with no end":      {Window{From: hour(1000)}, Window{From: hour(5)}},
		"dated rightly":    {Window{From: hour(0), Ends: hour(24)}, Window{From: hour(0), Ends: hour(24)}},
	} {
		if c.was.Rewind(hour(5)); !reflect.DeepEqual(c.was, c.want) {
			t.Errorf("%s: got %+v, want %+v", name, c.was, c.want)
		}
	}
}
