package view

import (
	"strings"
	"testing"

	"podium/league/rules/scoring"
)

func TestCalculatorGivesWhatItCan(t *testing.T) {
	for in, want := range map[CalculatorInput]string{
		{Record: "2/1/1"}:                 "7 of 12 match points = **58.3%**",
		{Record: "1-3"}:                   "= 25.0%\nRaised to the floor: **33.3%**",
		{Record: "0-0"}:                   "Nothing played, so the floor",
		{Games: "4-3"}:                    "12 of 21 game points = **57.1%**",
		{Opponents: "3-1, 2-2; 1-3 0-4"}:  "`#4 33.3` 0-4 · raised from 0.0\nAverage: 191.6 ÷ 4 = **47.9%**",
		{OpponentGames: "6-2 4-4"}:        "**OGW%**\n`#1 75.0` 6-2\n`#2 50.0` 4-4\nAverage: 125.0 ÷ 2 = **62.5%**",
		{Players: 24}:                     "**24 players, 1v1**\n5 rounds, then a Top 8\nUsual line: **9 points**",
		{Players: 32, Record: "3-1"}:      "**32 players, pods**\n4 rounds, then a Top 10",
		{Players: 32}:                     "Usual line: **9 points** (3 a win)\nOn the line, tiebreakers decide.\nSafe: **12 points**",
		{Players: 2}:                      "1 round, no cut",
		{Record: " ", OpponentGames: ","}: "try a sample",
	} {
		shows(t, reader(t)(english.Calculator(in)), want)
	}
	lacks(t, reader(t)(english.Calculator(CalculatorInput{Record: "3-1"})), "GW%", "OMW%")
}

func TestCalculatorRefusesWhatItCannotRead(t *testing.T) {
	longest := strings.Repeat("100-999-100 ", scoring.MaxTypedRecords)
	for in, want := range map[CalculatorInput]string{
		{Opponents: "3-1, good"}:     "In opponents, “good” is not a record",
		{Games: "2-1, 2-0"}:          "Give games one total",
		{Opponents: longest + "1-0"}: "64 records at most",
		{Players: 1}:                 "2 to 4096",
		{Players: 4097}:              "2 to 4096",
	} {
		refusesWith(t, want)(english.Calculator(in))
	}
	text := reader(t)(english.Calculator(CalculatorInput{"1-9", "1-9", longest, longest, 4096}))
	shows(t, text, "**OGW%**", "4096 players, pods")
	lacks(t, text, "Part 1 of")
}

func TestSamplesShowTheirCommand(t *testing.T) {
	m, _ := english.Calculator(CalculatorInput{})
	for _, sample := range samples {
		shows(t, reader(t)(english.CalculatorSample(actionOf(t, m, sample.label.String()).Number(0))), "`/calculator ")
	}
	shows(t, reader(t)(english.CalculatorSample(1)), "`/calculator record:2-1-1 games:5-4-1`", "58.3%")
	refusesWith(t, "`/calculator`")(english.CalculatorSample(len(samples)))
}
