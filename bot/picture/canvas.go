// Package picture draws playoff brackets and rank charts as PNGs. They are laid
// out for a phone, and bring their own background so that they read the same in
// Discord's dark and light themes. Its functions are safe for concurrent use.
package picture

import (
	"bytes"
	"image/color"
	"math"

	"github.com/fogleman/gg"
	"golang.org/x/image/font"
)

// Lengths are in points, which are about the pixels of a phone's chat column.
const (
	width = 360.0
	// Discord shrinks a picture that is much taller than it is wide.
	tallest      = 480.0
	margin       = 10.0
	headerHeight = 54.0
	smallText    = 11.0
	// scale is pixels to a point, as on a dense screen.
	scale = 3.0
)

var (
	background = rgb(0x171a21)
	cardFill   = rgb(0x2a2f3b)
	winnerFill = rgb(0x1b483b)
	ruleColor  = rgb(0x596174)
	bright     = rgb(0xf4f6fa)
	muted      = rgb(0xa6aebf)
	accent     = rgb(0x7fb2ff)
	gold       = rgb(0xffd166)
)

func rgb(hex uint32) color.RGBA {
	return color.RGBA{R: uint8(hex >> 16), G: uint8(hex >> 8), B: uint8(hex), A: 0xff}
}

type point struct{ x, y float64 }

type box struct{ x, y, w, h float64 }

func (b box) right() float64  { return b.x + b.w }
func (b box) bottom() float64 { return b.y + b.h }
func (b box) middle() float64 { return b.y + b.h/2 }

// A canvas draws in points. It scales by hand, as gg's own scaling blurs text.
type canvas struct {
	gg *gg.Context
	// A face is not safe for concurrent use, so each canvas has its own.
	faces map[typeface]font.Face
}

func newCanvas(height float64) *canvas {
	c := &canvas{gg: gg.NewContext(width*scale, int(math.Ceil(height*scale))), faces: map[typeface]font.Face{}}
	c.gg.SetColor(background)
	c.gg.Clear()
	return c
}

func (c *canvas) header(title, subtitle string, subtitleColor color.Color) {
	c.write(title, point{margin, 20}, left, width-2*margin, pen{typeface{17, true}, bright})
	c.write(subtitle, point{margin, 40}, left, width-2*margin, pen{typeface{13, subtitleColor != muted}, subtitleColor})
}

func (c *canvas) fill(b box, radius float64, paint color.Color) {
	c.gg.DrawRoundedRectangle(b.x*scale, b.y*scale, b.w*scale, b.h*scale, radius*scale)
	c.gg.SetColor(paint)
	c.gg.Fill()
}

func (c *canvas) line(thickness float64, paint color.Color, points ...point) {
	for _, p := range points {
		c.gg.LineTo(p.x*scale, p.y*scale)
	}
	c.gg.SetLineWidth(thickness * scale)
	c.gg.SetColor(paint)
	c.gg.Stroke()
}

func (c *canvas) polygon(corners int, centre point, radius, turn float64, paint color.Color) {
	c.gg.DrawRegularPolygon(corners, centre.x*scale, centre.y*scale, radius*scale, turn)
	c.gg.SetColor(paint)
	c.gg.Fill()
}

func (c *canvas) png() ([]byte, error) {
	var encoded bytes.Buffer
	err := c.gg.EncodePNG(&encoded)
	return encoded.Bytes(), err
}
