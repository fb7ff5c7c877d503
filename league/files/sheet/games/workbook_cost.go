package games

import (
	"bytes"
	"encoding/xml"
	"path"
	"strings"

	"podium/league/phrase"
)

// The work of reading sheets is counted in XML tags, and held in proportion to the file. A spreadsheet
// program packs about one tag into a byte, and a script that writes plainer XML up to seven.
const (
	freeTags    = 1 << 20
	tagsPerByte = 8
	maxTags     = 16 << 20
)

var errTooMuchWork = phrase.Refuse("The workbook's sheets hold far more than a file of its size should, such as millions of empty cells. " +
	"Save the sheet of results as CSV UTF-8.")

func allowance(fileSize int) int { return min(freeTags+tagsPerByte*fileSize, maxTags) }

// tagsIn weighs some XML. Attributes and long text take time too.
func tagsIn(text []byte) int {
	return bytes.Count(text, []byte("<")) + bytes.Count(text, []byte("="))/2 + len(text)/32
}

// sheetCosts gives the tags of each sheet, by its name in lower case. Sheets may share a part, and each then pays for it.
// Where a name could lead to several parts, the dearest counts.
func (w *workbook) sheetCosts() map[string]int {
	base := func(name string) string {
		return path.Base(path.Clean(strings.ToLower(strings.ReplaceAll(name, `\`, "/"))))
	}
	var links struct {
		Relationship []struct {
			ID     string `xml:"Id,attr"`
			Target string `xml:"Target,attr"`
		}
	}
	byPart, dearest := map[string]int{}, 0
	for key, value := range w.Pkg.Range {
		name, _ := key.(string)
		text, _ := value.([]byte)
		tags := tagsIn(text)
		byPart[base(name)], dearest = max(byPart[base(name)], tags), max(dearest, tags)
		if path.Ext(name) == ".rels" && path.Dir(name) != "xl/worksheets/_rels" && path.Dir(name) != "xl/drawings/_rels" {
			_ = xml.Unmarshal(text, &links) // a sheet whose link is lost is charged the most
		}
	}
	byLink, costs := map[string]int{}, map[string]int{}
	for _, link := range links.Relationship {
		byLink[link.ID] = max(byLink[link.ID], byPart[base(link.Target)])
	}
	for _, sheet := range w.WorkBook.Sheets.Sheet {
		tags, linked := byLink[sheet.ID]
		if !linked {
			tags = dearest
		}
		name := strings.ToLower(sheet.Name)
		costs[name] = max(costs[name], tags)
	}
	return costs
}
