package bot_test

import "podium/bot/view"

var english view.Writer
