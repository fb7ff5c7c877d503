package picture

import (
	"image"
	"image/color"
	"math"
)

const quarterTurn = math.Pi / 2

// towards returns the point at some distance and angle, clockwise from the right.
func (p point) towards(angle, distance float64) point {
	sin, cos := math.Sincos(angle)
	return point{p.x + distance*cos, p.y + distance*sin}
}

// arc appends part of a circle to an outline, in sides too short to see.
func arc(outline []point, centre point, radius, from float64, quarters int) []point {
	const sidesToAQuarter = 6
	for i := range quarters*sidesToAQuarter + 1 {
		outline = append(outline, centre.towards(from+quarterTurn*float64(i)/sidesToAQuarter, radius))
	}
	return outline
}

// shape fills an outline. It rasterises only the pixels that the outline spans.
func (c *canvas) shape(outline []point, paint color.Color) {
	var area image.Rectangle
	for _, p := range outline {
		x, y := int(p.x*scale), int(p.y*scale)
		area = area.Union(image.Rect(x, y, x+1, y+1))
	}
	area = area.Intersect(c.pixels.Rect)
	if area.Empty() {
		return
	}
	c.shapes.Reset(area.Dx(), area.Dy())
	to := c.shapes.MoveTo
	for _, p := range outline {
		to(float32(p.x*scale)-float32(area.Min.X), float32(p.y*scale)-float32(area.Min.Y))
		to = c.shapes.LineTo
	}
	c.shapes.ClosePath()
	c.shapes.Draw(c.pixels, area, image.NewUniform(paint), image.Point{})
}

// fill draws a box with rounded corners.
func (c *canvas) fill(b box, radius float64, paint color.Color) {
	inner := box{b.x + radius, b.y + radius, b.w - 2*radius, b.h - 2*radius}
	var outline []point
	for i, corner := range []point{{inner.right(), inner.bottom()}, {inner.x, inner.bottom()}, {inner.x, inner.y}, {inner.right(), inner.y}} {
		outline = arc(outline, corner, radius, float64(i)*quarterTurn, 1)
	}
	c.shape(outline, paint)
}

// line joins points by strokes with round ends.
func (c *canvas) line(thickness float64, paint color.Color, points ...point) {
	for i := 1; i < len(points); i++ {
		from, to := points[i-1], points[i]
		heading := math.Atan2(to.y-from.y, to.x-from.x)
		outline := arc(nil, to, thickness/2, heading-quarterTurn, 2)
		c.shape(arc(outline, from, thickness/2, heading+quarterTurn, 2), paint)
	}
}

// polygon draws a regular one, which stands on a side until it is turned.
func (c *canvas) polygon(corners int, centre point, radius, turn float64, paint color.Color) {
	outline := make([]point, corners)
	for i := range outline {
		outline[i] = centre.towards(turn+quarterTurn+math.Pi*float64(2*i+1)/float64(corners), radius)
	}
	c.shape(outline, paint)
}

func (c *canvas) star(centre point, radius float64, paint color.Color) {
	const tips, waist = 5, 0.42
	var outline []point
	for tip := range tips {
		angle := 2*math.Pi*float64(tip)/tips - quarterTurn
		outline = append(outline, centre.towards(angle, radius), centre.towards(angle+math.Pi/tips, waist*radius))
	}
	c.shape(outline, paint)
}
