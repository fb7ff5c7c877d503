package sheet

import (
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"slices"

	"podium/league"
	"podium/league/phrase"
)

// maxRequest is Discord's 25 MiB a request, less room for the message around the files.
const maxRequest = 25<<20 - 64<<10

// Attachment is a file to hand over.
type Attachment struct {
	Name string
	Data []byte
}

// Export gives results.csv, standings.csv and league.json. It gzips any that has more than
// maxSize bytes, and then the largest until all fit in one request.
func Export(l *league.League, maxSize int) ([]Attachment, error) {
	files := []Attachment{{Name: "results.csv"}, {Name: "standings.csv"}, {Name: "league.json"}}
	total := 0
	for i, write := range []func(io.Writer, *league.League) error{WriteResults, WriteStandings, WriteLeague} {
		var out bytes.Buffer
		if err := write(&out, l); err != nil {
			return nil, err
		}
		files[i].Data = out.Bytes()
		total += out.Len()
	}
	largestFirst := []*Attachment{&files[0], &files[1], &files[2]}
	slices.SortFunc(largestFirst, func(a, b *Attachment) int { return len(b.Data) - len(a.Data) })
	for _, file := range largestFirst {
		if size := len(file.Data); size > maxSize || total > maxRequest {
			if err := file.pack(); err != nil {
				return nil, err
			}
			total -= size - len(file.Data)
		}
	}
	if total > maxRequest || slices.ContainsFunc(files, func(file Attachment) bool { return len(file.Data) > maxSize }) {
		return nil, phrase.Refuse("%s is too large to attach here, even compressed. Whoever hosts the bot can copy it with `podium backup`.",
			l.Name)
	}
	return files, nil
}

func (a *Attachment) pack() error {
	var out bytes.Buffer
	packer := gzip.NewWriter(&out)
	_, err := packer.Write(a.Data)
	err = errors.Join(err, packer.Close())
	a.Name, a.Data = a.Name+".gz", out.Bytes()
	return err
}
