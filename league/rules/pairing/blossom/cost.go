package blossom

import "math/bits"

// Cost is an exact price in three parts, each of which outweighs any amount of the next.
type Cost struct {
	first, second int64
	high          int64 // with low, a 128-bit number
	low           uint64
}

// NewCost returns the cost whose parts are first, second and the square of gap. None may be
// negative. Over a whole matching, first and second must sum to less than 2^58; gap may reach 2^52.
func NewCost(first, second, gap int64) Cost {
	// Costs are stored doubled, which keeps every dual value whole.
	high, low := bits.Mul64(uint64(gap), uint64(2*gap))
	return Cost{2 * first, 2 * second, int64(high), low}
}

func (c Cost) plus(d Cost) Cost {
	low, carry := bits.Add64(c.low, d.low, 0)
	return Cost{c.first + d.first, c.second + d.second, c.high + d.high + int64(carry), low}
}

func (c Cost) minus(d Cost) Cost {
	low, borrow := bits.Sub64(c.low, d.low, 0)
	return Cost{c.first - d.first, c.second - d.second, c.high - d.high - int64(borrow), low}
}

func (c Cost) half() Cost {
	return Cost{c.first >> 1, c.second >> 1, c.high >> 1, c.low>>1 | uint64(c.high)<<63}
}

func (c Cost) isZero() bool {
	return uint64(c.first|c.second|c.high)|c.low == 0
}

func (c Cost) less(d Cost) bool {
	switch {
	case c.first != d.first:
		return c.first < d.first
	case c.second != d.second:
		return c.second < d.second
	case c.high != d.high:
		return c.high < d.high
	}
	return c.low < d.low
}
