package recap

import (
	"math"
	"strconv"
)

// Points is a score in hundredths, as finely as any league shows one, so that sums and ties are exact.
type Points int64

// Point is one whole point.
const Point Points = 100

// PointsOf rounds a score as the standings do.
func PointsOf(score float64) Points {
	const nudge = 1 + 1e-15
	return Points(math.Round(score * float64(Point) * nudge))
}

// Float is the score in points.
func (p Points) Float() float64 { return float64(p) / float64(Point) }

// String has only the decimals that it needs.
func (p Points) String() string { return strconv.FormatFloat(p.Float(), 'f', -1, 64) }

// Signed is String with a plus for a gain.
func (p Points) Signed() string {
	if p > 0 {
		return "+" + p.String()
	}
	return p.String()
}
