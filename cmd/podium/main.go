// Podium is a Discord bot for community Magic leagues.
package main

import (
	"fmt"
	"os"

	"github.com/alecthomas/kong"
)

type commandLine struct {
	Serve       serveCommand       `cmd:"" help:"Run the bot. The token comes from DISCORD_TOKEN."`
	Check       checkCommand       `cmd:"" help:"Try everything that the bot relies on in one channel, and say what to fix."`
	Demo        demoCommand        `cmd:"" help:"Try the bot in a browser, on a stand-in for Discord. Needs no token."`
	Standings   standingsCommand   `cmd:"" help:"Rank a results.csv or a league.json."`
	Leaderboard leaderboardCommand `cmd:"" help:"Rank a circuit, from a file for each event."`
	Simulate    simulateCommand    `cmd:"" help:"Play an event between equals, and write its results.csv."`
	Backup      backupCommand      `cmd:"" help:"Copy the SQLite database to a new file, even while the bot runs."`
	Forget      forgetCommand      `cmd:"" help:"Erase everything that is stored for one server, even while the bot runs."`
	Version     versionCommand     `cmd:"" help:"Print the build."`
}

func main() { os.Exit(run()) }

func run() int {
	parsed := kong.Parse(&commandLine{}, kong.Name("podium"), kong.Description("A Discord bot for community Magic leagues."))
	if err := parsed.Run(); err != nil {
		fmt.Fprintln(os.Stderr, "podium:", err)
		return 1
	}
	return 0
}
