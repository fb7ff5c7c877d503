package picture

import (
	"errors"
	"strings"
	"testing"

	"podium/league/phrase"
)

func TestNearest(t *testing.T) {
	for name, want := range map[string]string{
		"Zoë Иванова": "Zoë Иванова", "🔥 Oko 🦌": "Oko", "𝓐𝓷𝓪": "Ana", "Ｂｏ": "Bo", "Nguyễn": "Nguyen", "Z̷̢a̵l̸g̴o̶": "Zalgo",
		"田中": "", "Ana שלום": "", "🦌": "", "bad\xff": "bad",
	} {
		if got := nearest(name); got != want {
			t.Errorf("%q is drawn as %q, want %q", name, got, want)
		}
	}
}

func TestATableKeepsEachNameInItsRow(t *testing.T) {
	s := Standings{Title: "Winter League", Subtitle: "After round 3", Headings: []string{"Pts", "W-L-D", "OMW%", "GW%"}}
	for i, p := range players(TableRows + 1) {
		s.Rows = append(s.Rows, Row{Rank: i + 1, Name: p.Name, Figures: []string{"12", "4-1-0", "65.3", "70.0"}, Medal: true})
	}
	s.Rows[TableRows].Name = "田中" // too far down to be drawn
	encoded, err := Table(phrase.English, s)
	before := decode(t, encoded, err)
	if size := before.Bounds().Size(); size.Y*4 > size.X*5 {
		t.Errorf("%v is taller than 4:5", size)
	}
	s.Rows[1].Name = strings.Repeat("W", 100)
	encoded, err = Table(phrase.English, s)
	room := box{margin, tableTop + tableRow, width * 0.65, tableRow}
	if area := changed(before, decode(t, encoded, err)); area.Empty() || !area.In(room.pixels()) {
		t.Errorf("the name covers %v, and its room is %v", area, room.pixels())
	}
	s.Rows[1].Name = "田中"
	if _, err := Table(phrase.English, s); !errors.Is(err, ErrUndrawable) {
		t.Errorf("got %v for a name that the font lacks", err)
	}
}
