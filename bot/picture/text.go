package picture

import (
	"cmp"
	"image"
	"image/color"
	"math"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
	"golang.org/x/text/unicode/norm"
)

// Player is someone in a picture.
type Player struct {
	Name string
	// Username stands in for a name that the font cannot draw.
	Username string
}

// label returns the first that can be drawn of the name, the username, what is nearest to the name, and a fallback.
func (p Player) label(fallback string) string {
	return cmp.Or(drawable(p.Name), drawable(p.Username), nearest(p.Name), fallback)
}

var (
	regularFont = lazyFont(goregular.TTF)
	boldFont    = lazyFont(gobold.TTF)
)

func lazyFont(ttf []byte) func() *opentype.Font {
	return sync.OnceValue(func() *opentype.Font { return must(opentype.Parse(ttf)) })
}

// must is for reading the fonts, which are compiled in.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// longestText is more letters than fit across a picture.
const longestText = 120

// oneLine joins accents to their letters and drops what is invisible.
func oneLine(text string) string {
	var visible []rune
	for _, r := range strings.Join(strings.Fields(norm.NFC.String(text)), " ") {
		if len(visible) < longestText && !unicode.In(r, unicode.Cc, unicode.Cf, unicode.Variation_Selector) {
			visible = append(visible, r)
		}
	}
	return strings.TrimSpace(string(visible))
}

func missing(r rune) bool {
	return must(regularFont().GlyphIndex(nil, r)) == 0 || r == unicode.ReplacementChar
}

// drawable returns the text on one line, or "" if the font lacks any of it.
func drawable(text string) string {
	text = oneLine(text)
	if strings.ContainsFunc(text, missing) {
		return ""
	}
	return text
}

// nearest returns text without the emoji and accents that the font lacks, and with
// plain letters for ornate ones. It is "" if letters are lacking too.
func nearest(text string) string {
	var kept strings.Builder
	for _, r := range oneLine(text) {
		if !missing(r) {
			kept.WriteRune(r)
			continue
		}
		for _, part := range norm.NFKD.String(string(r)) {
			if !missing(part) || unicode.IsLetter(part) || unicode.IsDigit(part) {
				kept.WriteRune(part)
			}
		}
	}
	return drawable(kept.String())
}

func titleOr(title, fallback string) string { return cmp.Or(nearest(title), fallback) }

type typeface struct {
	size float64
	bold bool
}

type pen struct {
	typeface
	color color.Color
}

// An alignment is the share of a text that lies left of its anchor.
type alignment float64

const (
	left    alignment = 0
	centred alignment = 0.5
	right   alignment = 1
)

func (c *canvas) face(t typeface) font.Face {
	if c.faces[t] == nil {
		parsed := regularFont
		if t.bold {
			parsed = boldFont
		}
		const pixelsAsPoints = 72
		c.faces[t] = must(opentype.NewFace(parsed(), &opentype.FaceOptions{Size: t.size * scale, DPI: pixelsAsPoints}))
	}
	return c.faces[t]
}

func (c *canvas) measure(text string, t typeface) float64 {
	return float64(font.MeasureString(c.face(t), text)) / 64 / scale
}

// cut shortens text with an ellipsis until it fits the room.
func (c *canvas) cut(text string, room float64, t typeface) string {
	for letters := []rune(text); len(letters) > 0 && c.measure(text, t) > room; {
		letters = letters[:len(letters)-1]
		text = strings.TrimSpace(string(letters)) + "…"
	}
	return text
}

// write draws one line, cut to the room and centred on the anchor's height.
func (c *canvas) write(text string, anchor point, align alignment, room float64, p pen) {
	const halfCapitalHeight = 0.36
	text = c.cut(text, room, p.typeface)
	x := anchor.x - float64(align)*c.measure(text, p.typeface)
	baseline := int(math.Round((anchor.y + halfCapitalHeight*p.size) * scale))
	writer := font.Drawer{
		Dst: c.pixels, Src: image.NewUniform(p.color), Face: c.face(p.typeface),
		Dot: fixed.Point26_6{X: fixed.Int26_6(x * scale * 64), Y: fixed.I(baseline)},
	}
	writer.DrawString(text)
}
