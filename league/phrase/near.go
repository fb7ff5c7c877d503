package phrase

// NearlySame reports whether one name could be a slip for another: a letter or two apart, but for case and accents.
func NearlySame(a, b string) bool {
	const lettersPerSlip, mostSlips = 4, 2
	x, y := []rune(Fold(a)), []rune(Fold(b))
	return slips(x, y) <= min(mostSlips, max(len(x), len(y))/lettersPerSlip)
}

// OneSlipApart reports whether two texts differ by a single slip.
func OneSlipApart(a, b string) bool { return slips([]rune(a), []rune(b)) == 1 }

// slips counts the letters to add, leave out, change or exchange with a neighbour, to turn one text into the other.
func slips(x, y []rune) int {
	cost := make([][]int, len(x)+1)
	for i := range cost {
		cost[i] = make([]int, len(y)+1)
		for j := range cost[i] {
			switch {
			case i == 0 || j == 0:
				cost[i][j] = i + j
			case x[i-1] == y[j-1]:
				cost[i][j] = cost[i-1][j-1]
			case i > 1 && j > 1 && x[i-1] == y[j-2] && x[i-2] == y[j-1]:
				cost[i][j] = 1 + min(cost[i-1][j], cost[i][j-1], cost[i-2][j-2])
			default:
				cost[i][j] = 1 + min(cost[i-1][j], cost[i][j-1], cost[i-1][j-1])
			}
		}
	}
	return cost[len(x)][len(y)]
}
