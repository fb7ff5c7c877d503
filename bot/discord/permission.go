package discord

import (
	"bytes"
	"math"
	"math/big"

	"podium/league/phrase"

	"github.com/bwmarrin/discordgo"
)

// Permissions is a set of Discord's permission bits.
type Permissions uint64

// The permissions that matter to the bot.
const (
	Administrator         Permissions = discordgo.PermissionAdministrator
	ManageServer          Permissions = discordgo.PermissionManageServer
	ViewChannel           Permissions = discordgo.PermissionViewChannel
	SendMessages          Permissions = discordgo.PermissionSendMessages
	EmbedLinks            Permissions = discordgo.PermissionEmbedLinks
	AttachFiles           Permissions = discordgo.PermissionAttachFiles
	ReadMessageHistory    Permissions = discordgo.PermissionReadMessageHistory
	MentionEveryone       Permissions = discordgo.PermissionMentionEveryone
	ManageEvents          Permissions = discordgo.PermissionManageEvents
	ManageThreads         Permissions = discordgo.PermissionManageThreads
	CreatePrivateThreads  Permissions = discordgo.PermissionCreatePrivateThreads
	SendMessagesInThreads Permissions = discordgo.PermissionSendMessagesInThreads
	PinMessages           Permissions = 1 << 51
)

var permissionNames = []struct {
	bit  Permissions
	name phrase.Phrase
}{
	{Administrator, phrase.Say("Administrator")},
	{ManageServer, phrase.Say("Manage Server")},
	{ViewChannel, phrase.Say("View Channel")},
	{SendMessages, phrase.Say("Send Messages")},
	{EmbedLinks, phrase.Say("Embed Links")},
	{AttachFiles, phrase.Say("Attach Files")},
	{ReadMessageHistory, phrase.Say("Read Message History")},
	{MentionEveryone, phrase.Say("Mention All Roles")},
	{ManageEvents, phrase.Say("Manage Events")},
	{ManageThreads, phrase.Say("Manage Threads")},
	{CreatePrivateThreads, phrase.Say("Create Private Threads")},
	{SendMessagesInThreads, phrase.Say("Send Messages in Threads")},
	{PinMessages, phrase.Say("Pin Messages")},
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

// Named lets a sentence list the permissions, as Discord's settings call them.
func (p Permissions) Named() phrase.Arg {
	var names []phrase.Phrase
	for _, permission := range permissionNames {
		if p&permission.bit != 0 {
			names = append(names, permission.name)
		}
	}
	return phrase.Arg{Clause: new(phrase.List(phrase.Commas, names))}
}

// String lists the permissions in English.
func (p Permissions) String() string { return phrase.Say("%s", p).String() }

// UnmarshalJSON reads a decimal of any length and keeps the low bits, because Discord keeps adding permissions.
func (p *Permissions) UnmarshalJSON(data []byte) error {
	var bits big.Int
	err := bits.UnmarshalJSON(bytes.Trim(data, `"`))
	*p = Permissions(bits.And(&bits, new(big.Int).SetUint64(math.MaxUint64)).Uint64())
	return err
}
