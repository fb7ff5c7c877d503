package main

import (
	"cmp"
	"fmt"
	"runtime"
	"runtime/debug"
)

// version is set by scripts/release.sh. Without it, Go names a build by its tag or its commit.
var version string

type versionCommand struct{}

func (versionCommand) Run() error {
	build, _ := debug.ReadBuildInfo()
	_, err := fmt.Println("podium", cmp.Or(version, build.Main.Version), build.GoVersion, runtime.GOOS+"/"+runtime.GOARCH)
	return err
}
