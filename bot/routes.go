package bot

import (
	"podium/bot/discord"
	"podium/bot/view"
)

// route is who may use a command or a button, and what it does.
type route struct {
	handle     func(*request) (discord.Message, error)
	moderators bool
	scope      scope
	edits      bool        // the button's message will soon change, and it opens no form
	managers   bool        // a league's mod-role is not enough
	suggest    suggestions // in place of the suggesters, which need a league
}

// commands has a route for each path in commands.json.
var commands = map[string]route{
	"register":  {handle: register, scope: joinable},
	"report":    {handle: reportResult},
	"bonus":     {handle: bonus},
	"status":    {handle: status},
	"standings": {handle: standings},
	"pairings":  {handle: pairings},
	"why":       {handle: why, scope: playedLeague},
	"odds":      {handle: odds},
	"queue":     {handle: queue},
	"skip":      {handle: skip},
	"drop":      {handle: drop},
	"deck":      {handle: deck},
	"leaderboard": {
		handle: showLeaderboard, scope: noLeague,
		suggest: suggestions{"circuit": suggestCircuits, "player": suggestCircuitPlayers},
	},
	"stats":      {handle: showStats, scope: noLeague, suggest: suggestions{"player": suggestArchived, "versus": suggestArchived}},
	"calculator": {handle: calculator, scope: noLeague},
	"help":       {handle: help, scope: noLeague},
	"forget":     {handle: forget, scope: noLeague, suggest: suggestions{"player": suggestPeople(hasOnlyAName)}},

	"league create":   {handle: createLeague, moderators: true, scope: noLeague},
	"league import":   {handle: importLeague, moderators: true, scope: localLeague},
	"league set":      {handle: setSetting, moderators: true},
	"league show":     {handle: showLeague, moderators: true},
	"league schedule": {handle: schedule, moderators: true},
	"league phase":    {handle: startPhase, moderators: true},
	"league finish":   {handle: finish, moderators: true},
	"league reopen":   {handle: reopen, moderators: true, scope: finishedLeague},
	"league move":     {handle: move, moderators: true},
	"league log":      {handle: showLog, moderators: true},
	"league share":    {handle: shareLeague, moderators: true},
	"league export":   {handle: export, moderators: true},
	"league delete":   {handle: askDelete, moderators: true},
	"pair":            {handle: pair, moderators: true},
	"cut":             {handle: cut, moderators: true},
	"result set":      {handle: setResult, moderators: true, scope: playedLeague},
	"result log":      {handle: logBetween, moderators: true},
	"result clear":    {handle: clearResult, moderators: true},
	"player add":      {handle: addPlayer, moderators: true, suggest: suggestions{"name": suggestArrivals}},
	"player drop":     {handle: drop, moderators: true},
	"player group":    {handle: placeInGroup, moderators: true},
	"player bye":      {handle: awardBye, moderators: true},
	"player points":   {handle: givePoints, moderators: true},
	"player transfer": {handle: transfer, moderators: true},
	"round close":     {handle: closeRound, moderators: true},
	"round extend":    {handle: extend, moderators: true},
	"round swap":      {handle: swap, moderators: true},
	"round seat":      {handle: seat, moderators: true},
	"round undo":      {handle: undo, moderators: true},
	"round repost":    {handle: repost, moderators: true},

	"player merge": {
		handle: mergePeople, moderators: true, managers: true, scope: noLeague,
		suggest: suggestions{"player": suggestPeople(anyone), "into": suggestPeople(anyone)},
	},
	"player split": {
		handle: splitPerson, moderators: true, managers: true, scope: noLeague,
		suggest: suggestions{"player": suggestPeople(wasMergedInto)},
	},
	"player rename": {
		handle: renamePerson, moderators: true, managers: true, scope: noLeague,
		suggest: suggestions{"player": suggestPeople(hasOnlyAName)},
	},

	"circuit set": {
		handle: setCircuit, moderators: true, managers: true, scope: noLeague,
		suggest: suggestions{"circuit": suggestAnyCircuit, "setting": suggestCircuitSettings, "value": suggestCircuitValues},
	},
	"circuit add": {
		handle: addToCircuit, moderators: true, managers: true, scope: localLeague,
		suggest: suggestions{"circuit": suggestAnyCircuit},
	},
	"circuit remove": {handle: removeFromCircuit, moderators: true, managers: true},
	"circuit points": {
		handle: giveCircuitPoints, moderators: true, managers: true, scope: noLeague,
		suggest: suggestions{"circuit": suggestCircuits, "player": suggestCircuitPlayersOrNew},
	},
	"circuit link": {
		handle: linkInCircuit, moderators: true, managers: true, scope: noLeague,
		suggest: suggestions{"circuit": suggestCircuits, "player": suggestCircuitPlayers},
	},
	"circuit share": {
		handle: shareCircuit, moderators: true, managers: true, scope: noLeague,
		suggest: suggestions{"circuit": suggestCircuits},
	},
	"circuit delete": {
		handle: deleteCircuit, moderators: true, managers: true, scope: noLeague,
		suggest: suggestions{"circuit": suggestCircuits},
	},
}

// buttons has a route for each verb of a button or a form.
var buttons = map[view.Verb]route{
	view.Join:           {handle: joinButton},
	view.JoinWithDeck:   {handle: joinWithDeck},
	view.LogGame:        {handle: askOpponents},
	view.PickOpponents:  {handle: pickOpponents},
	view.ShowDecks:      {handle: listDecks},
	view.ShowTable:      {handle: showTable},
	view.Unveil:         {handle: unveil},
	view.ShowStatus:     {handle: status},
	view.UndoSkip:       {handle: undoSkip},
	view.OfferResult:    {handle: offerResults, edits: true},
	view.PickResult:     {handle: pickResult},
	view.Confirm:        {handle: confirm, edits: true},
	view.Dispute:        {handle: dispute, edits: true},
	view.AskTime:        {handle: askTime},
	view.ProposeTime:    {handle: proposeTime},
	view.AnswerOffer:    {handle: answerOffer, edits: true},
	view.Withdraw:       {handle: withdraw},
	view.Concede:        {handle: concede},
	view.ClaimNoShow:    {handle: claimNoShow},
	view.AnswerClaim:    {handle: answerClaim, edits: true},
	view.ShowBonuses:    {handle: showBonuses},
	view.PickBonus:      {handle: pickBonuses},
	view.TakeBackBonus:  {handle: takeBackBonuses},
	view.DisputeBonus:   {handle: disputeBonus, edits: true},
	view.ListBonuses:    {handle: listBonuses},
	view.ShowStandings:  {handle: standings},
	view.ShareStandings: {handle: shareStandings},
	view.ShowPairings:   {handle: pairings},
	view.SharePairings:  {handle: sharePairings},
	view.ShowWhy:        {handle: whyButton},
	view.ShowSample:     {handle: calculatorSample, scope: noLeague},
	view.ShowNames:      {handle: showNames},
	view.ClaimName:      {handle: claimName},
	view.DisownName:     {handle: disownName},
	view.PickColumn:     {handle: pickColumn, scope: noLeague},
	view.Resume:         {handle: resume, scope: noLeague},
	view.Cancel:         {handle: cancel, scope: noLeague},

	view.ShowLeaderboard:   {handle: showLeaderboard, scope: noLeague},
	view.ShowCircuitPoints: {handle: showOwnCircuitPoints, scope: noLeague},
	view.ShowStats:         {handle: showStats, scope: noLeague},
	view.ShowCareer:        {handle: showOwnStats, scope: noLeague},

	view.Uphold:         {handle: uphold, moderators: true, edits: true},
	view.JoinThread:     {handle: joinThread, moderators: true},
	view.ShowClaims:     {handle: showClaims, moderators: true},
	view.AcceptClaims:   {handle: acceptClaims, moderators: true},
	view.RejectClaim:    {handle: rejectClaim, moderators: true},
	view.SettleBonus:    {handle: settleBonus, moderators: true, edits: true},
	view.RemoveAbsentee: {handle: removeAbsentee, moderators: true, edits: true},
	view.AskWhoIsHere:   {handle: askWhoIsHere, moderators: true},
	view.TakeAttendance: {handle: takeAttendance, moderators: true},
	view.NextSeason:     {handle: nextSeason, moderators: true},
	view.SaveSettings:   {handle: saveSettings, moderators: true},
	view.ShowLog:        {handle: showLog, moderators: true},
	view.Delete:         {handle: deleteLeague, moderators: true},
}
