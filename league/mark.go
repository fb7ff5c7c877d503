package league

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strings"
)

// Mark is all that `/forget` leaves of who someone was: a secret, and a hash keyed with it of their account and of each name.
type Mark string

// NewMark marks some people's keys.
func NewMark(secret string, keys ...string) Mark {
	var hashes []string
	for _, key := range keys {
		hashes = append(hashes, MarkHash(secret, key))
	}
	slices.Sort(hashes)
	return Mark(secret + ":" + strings.Join(slices.Compact(hashes), ":"))
}

// MarkHash is what a mark has for a person's key.
func MarkHash(secret, key string) string {
	hash := hmac.New(sha256.New, []byte(secret))
	hash.Write([]byte(key))
	return hex.EncodeToString(hash.Sum(nil))
}

// Parts takes the mark apart.
func (m Mark) Parts() (secret string, hashes []string) {
	parts := strings.Split(string(m), ":")
	return parts[0], parts[1:]
}

// Has reports whether the mark was left by the person with a key.
func (m Mark) Has(key string) bool {
	if m == "" {
		return false
	}
	secret, hashes := m.Parts()
	return slices.Contains(hashes, MarkHash(secret, key))
}
