package scoring

import (
	"cmp"
	"math/big"
	"math/bits"
)

// Float is the fraction's value, and 0 when there is nothing to divide by.
func (f Fraction) Float() float64 {
	if f.Den == 0 {
		return 0
	}
	return float64(f.Num) / float64(f.Den)
}

// orZero turns a ratio over no rounds or games into a proper zero.
func (f Fraction) orZero() Fraction {
	if f.Den == 0 {
		return Fraction{0, 1}
	}
	return f
}

// compare orders fractions whose denominators are positive.
func (f Fraction) compare(g Fraction) int {
	switch {
	case f.Num < 0 && g.Num < 0:
		f.Num, f.Den, g.Num, g.Den = -g.Num, g.Den, -f.Num, f.Den
	case f.Num < 0 || g.Num < 0:
		return cmp.Compare(f.Num, g.Num)
	}
	leftHigh, leftLow := bits.Mul64(uint64(f.Num), uint64(g.Den))
	rightHigh, rightLow := bits.Mul64(uint64(g.Num), uint64(f.Den))
	return cmp.Or(cmp.Compare(leftHigh, rightHigh), cmp.Compare(leftLow, rightLow))
}

// exact is a fraction that moves to the heap only once it outgrows
// a machine word, which takes a long league whose players played unequal numbers of rounds.
type exact struct {
	small Fraction
	large *big.Rat
}

func (x exact) rat() *big.Rat {
	if x.large != nil {
		return x.large
	}
	return big.NewRat(x.small.Num, x.small.Den)
}

func (x exact) plus(y exact) exact {
	if x.large == nil && y.large == nil {
		a, b := x.small, y.small
		scaleA, scaleB := int64(1), int64(1)
		if a.Den != b.Den {
			shared := gcd(a.Den, b.Den)
			scaleA, scaleB = b.Den/shared, a.Den/shared
		}
		if fits(abs(a.Num)|a.Den, scaleA) && fits(abs(b.Num), scaleB) {
			return exact{small: Fraction{a.Num*scaleA + b.Num*scaleB, a.Den * scaleA}}
		}
	}
	return exact{large: new(big.Rat).Add(x.rat(), y.rat())}
}

func (x exact) dividedBy(n int64) exact {
	if x.large == nil && fits(x.small.Den, n) {
		return exact{small: Fraction{x.small.Num, x.small.Den * n}}
	}
	return exact{large: new(big.Rat).Quo(x.rat(), big.NewRat(n, 1))}
}

func (x exact) compare(y exact) int {
	if x.large == nil && y.large == nil {
		return x.small.compare(y.small)
	}
	return x.rat().Cmp(y.rat())
}

// fits reports whether a×b leaves room in an int64 to add another such product.
func fits(a, b int64) bool {
	return bits.Len64(uint64(a))+bits.Len64(uint64(b)) <= 62
}

func abs(n int64) int64 { return max(n, -n) }

func gcd(a, b int64) int64 {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}
