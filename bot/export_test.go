package bot

// ModeratorsOnly reports, for each command path and for each verb of a button, whether only moderators may use it.
func ModeratorsOnly() (paths, verbs map[string]bool) {
	paths, verbs = map[string]bool{}, map[string]bool{}
	for path, chosen := range commands {
		paths[path] = chosen.moderators
	}
	for verb, chosen := range buttons {
		verbs[string(verb)] = chosen.moderators
	}
	return paths, verbs
}
