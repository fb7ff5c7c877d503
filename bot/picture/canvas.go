// Package picture draws playoff brackets and rank charts as PNGs. They are laid
// out for a phone, and bring their own background so that they read the same in
// Discord's dark and light themes. Its functions are safe for concurrent use.
package picture

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"math"

	"golang.org/x/image/font"
	"golang.org/x/image/vector"

	"podium/league/phrase"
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

// A canvas draws in points.
type canvas struct {
	printer phrase.Printer
	pixels  *image.RGBA
	shapes  vector.Rasterizer
	// A face is not safe for concurrent use, so each canvas has its own.
	faces map[typeface]font.Face
}

// easels limits the pictures being drawn at once, as each takes up to 6 MB of pixels.
var easels = make(chan struct{}, 2)

// render returns what paint draws on a canvas of some height, as a PNG.
func render(printer phrase.Printer, height float64, paint func(*canvas)) ([]byte, error) {
	easels <- struct{}{}
	defer func() { <-easels }()
	bounds := image.Rect(0, 0, width*scale, int(math.Ceil(min(height, tallest)*scale)))
	c := &canvas{printer: printer, pixels: image.NewRGBA(bounds), faces: map[typeface]font.Face{}}
	draw.Draw(c.pixels, bounds, image.NewUniform(background), image.Point{}, draw.Src)
	paint(c)
	var encoded bytes.Buffer
	err := (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&encoded, c.pixels)
	return encoded.Bytes(), err
}

// say writes a label in the picture's language.
func (c *canvas) say(label string, values ...any) string {
	return c.printer.Text(phrase.Say(label, values...))
}

func (c *canvas) header(title, subtitle string, subtitleColor color.Color) {
	c.write(title, point{margin, 20}, left, width-2*margin, pen{typeface{17, true}, bright})
	c.write(subtitle, point{margin, 40}, left, width-2*margin, pen{typeface{13, subtitleColor != muted}, subtitleColor})
}
