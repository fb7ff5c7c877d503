package host

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"time"

	"golang.org/x/net/netutil"

	"podium/bot/web"
)

// maxReaders bounds the connections that strangers can hold, so that the bot is never short of its own.
const maxReaders = 512

func checkPages(config Config) error {
	switch {
	case config.WebListen == "" && config.PublicURL == "":
		return nil
	case config.WebListen == "" || config.PublicURL == "":
		return errors.New("live pages need both PODIUM_WEB_LISTEN, such as :8081, and PODIUM_PUBLIC_URL, such " +
			"as https://leagues.example.org. Set the other, or neither")
	}
	return web.CheckURL(config.PublicURL)
}

// listenForPages opens the public listener, and returns the work of serving it.
func listenForPages(ctx context.Context, config Config, pages http.Handler) (serve func() error, err error) {
	listener, err := net.Listen("tcp", config.WebListen)
	if err != nil {
		return nil, fmt.Errorf("PODIUM_WEB_LISTEN must be a free address of its own, such as :8081: %w", err)
	}
	config.Log.Info("serving pages", "address", listener.Addr().String())
	server := &http.Server{
		Handler: pages, ReadTimeout: 5 * time.Second, WriteTimeout: time.Minute, IdleTimeout: 5 * time.Second,
		MaxHeaderBytes: 16 << 10, DisableGeneralOptionsHandler: true,
	}
	return func() error {
		context.AfterFunc(ctx, func() { server.Close() }) // no reader may hold up a restart
		if err := server.Serve(netutil.LimitListener(listener, maxReaders)); !errors.Is(err, http.ErrServerClosed) {
			return err
		}
		return nil
	}, nil
}
