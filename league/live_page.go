package league

// NoteLivePage logs that the league's page has been given a link, or has lost it.
func (e *Edit) NoteLivePage(live bool) {
	if live {
		e.note("Made a live link to the league's page.")
	} else {
		e.note("Turned off the live link to the league's page.")
	}
}
