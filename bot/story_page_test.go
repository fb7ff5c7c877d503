package bot_test

import (
	"errors"
	"fmt"
	"html"
	"net/http"
	"net/http/httptest"
	"regexp"
)

const publicURL = "https://pages.example"

var (
	liveLink = regexp.MustCompile(regexp.QuoteMeta(publicURL) + `/\w+/\w+`)
	unseen   = regexp.MustCompile(`(?s)<head>.*</head>|</?(b|bdi)>`)
	tags     = regexp.MustCompile(`(<[^>]*>| )+`)
)

// keepLink puts the live link of someone's latest answer in a variable.
func (s *story) keepLink(args []string) (string, error) {
	link := liveLink.FindString(s.answers[s.member(args[0]).ID].Message.Content)
	if link == "" {
		return "", errors.New("the answer has no link")
	}
	s.ts.Setenv(args[1], link)
	return "", nil
}

// browse gives the status of a link, and its page's text on one line.
func (s *story) browse(args []string) (string, error) {
	answer := httptest.NewRecorder()
	s.Pages.ServeHTTP(answer, httptest.NewRequestWithContext(s.ctx, http.MethodGet, args[0], nil))
	s.reader.readPage(answer.Body.String())
	text := tags.ReplaceAllString(unseen.ReplaceAllString(answer.Body.String(), ""), " ")
	return fmt.Sprintf("%d\n%s\n", answer.Code, html.UnescapeString(text)), nil
}
