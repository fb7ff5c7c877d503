package page

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/rivo/uniseg"

	"podium/league/phrase"
	"podium/league/shown/board"
)

// Chart is the leaders' ranks, round by round. Its lengths are about the pixels of a phone.
type Chart struct {
	Height        int
	Ranks, Rounds []Mark
	Courses       []Course
}

// Mark is a number on an axis.
type Mark struct{ Number, At int }

// Course is one player's line, with their name at its end.
type Course struct {
	Label      string
	Spoken     phrase.Phrase
	LabelAt    int
	Path, Dots string
	Hue        int
}

const (
	chartLeft, chartRight, chartTop = 40, 240, 14
	evenRanks, rankStep             = 8, 26 // lower ranks are squeezed below these
	squeezedRoom                    = 78
	labelHeight, labelWidth         = 16, 13 // the width is in letters
	mostRoundMarks                  = 10
)

// Foot is where the rounds are numbered.
func (c *Chart) Foot() int { return c.Height - 6 }

// chartOf draws the first so many rounds. It is nil where there would be no line to follow.
func chartOf(courses []board.Course, rounds int) *Chart {
	if rounds < 2 {
		return nil
	}
	courses = slices.DeleteFunc(courses, func(c board.Course) bool { return c.Ranks[rounds-1] == 0 })
	if len(courses) < 2 {
		return nil
	}
	s := scales{rounds: rounds}
	for i := range courses {
		courses[i].Ranks = courses[i].Ranks[:rounds]
		s.worst = max(s.worst, slices.Max(courses[i].Ranks))
	}
	slices.SortStableFunc(courses, func(a, b board.Course) int { return cmp.Compare(a.Ranks[s.rounds-1], b.Ranks[s.rounds-1]) })
	chart, free := &Chart{Ranks: s.rankMarks(), Rounds: s.roundMarks()}, 0
	for i, course := range courses {
		line := s.course(course)
		line.Hue, line.LabelAt = i, max(free, s.y(course.Ranks[s.rounds-1]))
		chart.Courses, free = append(chart.Courses, line), line.LabelAt+labelHeight
	}
	chart.Height = max(free, s.y(s.worst)) + 30
	return chart
}

type scales struct{ rounds, worst int }

func (s scales) x(round int) int { return chartLeft + (chartRight-chartLeft)*(round-1)/(s.rounds-1) }

func (s scales) y(rank int) int {
	y := chartTop + rankStep*(min(rank, evenRanks)-1)
	if rank <= evenRanks {
		return y
	}
	doublings := func(rank int) float64 { return math.Log2(float64(rank) / evenRanks) }
	return y + int(squeezedRoom*doublings(rank)/max(1, doublings(s.worst)))
}

func (s scales) rankMarks() (marks []Mark) {
	for rank := 1; rank < s.worst; rank++ {
		spaced := len(marks) == 0 || min(s.y(rank)-marks[len(marks)-1].At, s.y(s.worst)-s.y(rank)) >= labelHeight
		if rank <= evenRanks || rank%evenRanks == 0 && spaced {
			marks = append(marks, Mark{rank, s.y(rank)})
		}
	}
	return append(marks, Mark{s.worst, s.y(s.worst)})
}

func (s scales) roundMarks() (marks []Mark) {
	step := (s.rounds + mostRoundMarks - 1) / mostRoundMarks
	for round := (s.rounds-1)%step + 1; round <= s.rounds; round += step {
		marks = append(marks, Mark{round, s.x(round)})
	}
	return marks
}

func (s scales) course(c board.Course) Course {
	var path, dots strings.Builder
	var places []phrase.Ordinal
	for i, rank := range c.Ranks {
		x, y := s.x(i+1), s.y(rank)
		switch {
		case rank == 0:
			continue
		case i == 0 || c.Ranks[i-1] == 0:
			fmt.Fprintf(&path, "M%d %d", x, y)
		default:
			middle := (s.x(i) + x) / 2
			fmt.Fprintf(&path, "C%d %d %d %d %d %d", middle, s.y(c.Ranks[i-1]), middle, y, x, y)
		}
		if s.rounds <= 2*mostRoundMarks || i == s.rounds-1 {
			fmt.Fprintf(&dots, "M%d %dh0", x, y)
		}
		places = append(places, phrase.Ordinal(rank))
	}
	label := c.Name
	if c.Champion {
		label = "★ " + label
	}
	spoken := phrase.Say("%s: %s", c.Name, phrase.List(phrase.Commas, places))
	return Course{Label: shortened(label, labelWidth), Spoken: spoken, Path: path.String(), Dots: dots.String()}
}

// shortened cuts text to a width, in which a wide letter or an emoji counts twice.
func shortened(text string, width int) string {
	if uniseg.StringWidth(text) <= width {
		return text
	}
	letters := uniseg.NewGraphemes(text)
	for used := 0; letters.Next(); {
		used += letters.Width()
		if used >= width {
			break
		}
	}
	end, _ := letters.Positions()
	return strings.TrimSpace(text[:end]) + "…"
}
