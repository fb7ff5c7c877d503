package settings

// InForce reports whether the setting is one that a league runs by, and not a feature that it does without.
func (s Setting) InForce(settings *Settings) bool {
	if !s.Applies(settings) || s.Value(settings) == "" {
		return false
	}
	return s.Changed(settings) || !s.Rare && s.Value(settings) != Off && (s.idle == nil || !s.idle(settings))
}
