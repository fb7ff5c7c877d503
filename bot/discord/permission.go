package discord

import "strings"

// Permissions is a set of Discord's permission bits.
type Permissions uint64

// The permissions that matter to the bot.
const (
	Administrator         Permissions = 1 << 3
	ManageServer          Permissions = 1 << 5
	ViewChannel           Permissions = 1 << 10
	SendMessages          Permissions = 1 << 11
	EmbedLinks            Permissions = 1 << 14
	AttachFiles           Permissions = 1 << 15
	ReadMessageHistory    Permissions = 1 << 16
	MentionEveryone       Permissions = 1 << 17
	ManageEvents          Permissions = 1 << 33
	ManageThreads         Permissions = 1 << 34
	CreatePrivateThreads  Permissions = 1 << 36
	SendMessagesInThreads Permissions = 1 << 38
	PinMessages           Permissions = 1 << 51
)

var permissionNames = []struct {
	bit  Permissions
	name string
}{
	{Administrator, "Administrator"},
	{ManageServer, "Manage Server"},
	{ViewChannel, "View Channel"},
	{SendMessages, "Send Messages"},
	{EmbedLinks, "Embed Links"},
	{AttachFiles, "Attach Files"},
	{ReadMessageHistory, "Read Message History"},
	{MentionEveryone, "Mention All Roles"},
	{ManageEvents, "Manage Events"},
	{ManageThreads, "Manage Threads"},
	{CreatePrivateThreads, "Create Private Threads"},
	{SendMessagesInThreads, "Send Messages in Threads"},
	{PinMessages, "Pin Messages"},
}

// Has reports whether p grants all of wanted.
func (p Permissions) Has(wanted Permissions) bool { return p.Missing(wanted) == 0 }

// Missing is the part of wanted that p does not grant. Administrator grants all.
func (p Permissions) Missing(wanted Permissions) Permissions {
	if p&Administrator != 0 {
		return 0
	}
	return wanted &^ p
}

// Names lists the permissions as Discord's settings call them.
func (p Permissions) Names() []string {
	var names []string
	for _, permission := range permissionNames {
		if p&permission.bit != 0 {
			names = append(names, permission.name)
		}
	}
	return names
}

// String is the names, separated by commas.
func (p Permissions) String() string { return strings.Join(p.Names(), ", ") }
