package demo

import (
	"bytes"
	"fmt"
	"image/png"
	"mime"
	"net/http"
	"net/url"
	"path"

	"podium/bot/sandbox"
)

// filePolicy gives an opened file its own styles and pictures, but no script, no network and no share in the page's origin.
const filePolicy = "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'; " +
	"frame-ancestors 'none'"

// openable has the media types of the files that a browser may show. Any other can only be saved.
var openable = map[string]string{".html": "text/html; charset=utf-8", ".png": "image/png"}

type attachment struct {
	Name   string `json:"name"`
	URL    string `json:"url"`
	Size   int    `json:"size"`
	Opens  bool   `json:"opens"`
	Width  int    `json:"width,omitempty"` // only a picture has one
	Height int    `json:"height,omitempty"`
}

func attachments(m sandbox.Message) (all []attachment) {
	for _, file := range m.Files {
		picture, _ := png.DecodeConfig(bytes.NewReader(file.Data))
		all = append(all, attachment{
			Name: file.Name, URL: fmt.Sprintf("/files/%s/%s?edit=%d", m.ID, url.PathEscape(file.Name), m.Edits),
			Size: len(file.Data), Opens: openable[path.Ext(file.Name)] != "", Width: picture.Width, Height: picture.Height,
		})
	}
	return all
}

func (d *Demo) serveFile(w http.ResponseWriter, r *http.Request) {
	message, _ := d.rig.Box.Message(r.PathValue("message"))
	for _, file := range message.Files {
		if file.Name != r.PathValue("name") {
			continue
		}
		disposition, mediaType := "inline", openable[path.Ext(file.Name)]
		if mediaType == "" {
			disposition, mediaType = "attachment", "application/octet-stream"
		}
		w.Header().Set("Content-Type", mediaType)
		w.Header().Set("Content-Disposition", mime.FormatMediaType(disposition, map[string]string{"filename": file.Name}))
		w.Header().Set("Content-Security-Policy", filePolicy)
		_, _ = w.Write(file.Data) // fails only if the page has gone
		return
	}
	http.NotFound(w, r)
}
