package host

import (
	"context"
	"fmt"
	"math"
	"net/http"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"podium/storage"
)

const probeTimeout = 2 * time.Second

// health answers 200 while the database and Discord can be reached, and otherwise 503 with which cannot.
func health(store *storage.Store, reachable func() error) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		ctx, cancel := context.WithTimeout(r.Context(), probeTimeout)
		defer cancel()
		if store.Ping(ctx) != nil {
			http.Error(w, "database: not answering", http.StatusServiceUnavailable)
		} else if err := reachable(); err != nil {
			http.Error(w, "gateway: "+err.Error(), http.StatusServiceUnavailable)
		} else {
			fmt.Fprintln(w, "ok")
		}
	}
}

type metrics struct {
	acknowledge   prometheus.Histogram
	discordErrors *prometheus.CounterVec
}

func newMetrics() *metrics {
	return &metrics{
		acknowledge: prometheus.NewHistogram(prometheus.HistogramOpts{
			Name: "podium_acknowledge_seconds", Help: "Time from receiving an interaction to its first answer. Discord allows 3.",
			Buckets: []float64{.005, .01, .025, .05, .1, .25, .5, 1, 2, 3},
		}),
		discordErrors: prometheus.NewCounterVec(prometheus.CounterOpts{
			Name: "podium_discord_errors_total", Help: "Failed calls to Discord, those then retried included.",
		}, []string{"kind"}),
	}
}

func (m *metrics) handler(store *storage.Store) http.Handler {
	gauge := func(name, help string, measure func(context.Context) (float64, error)) prometheus.Collector {
		return prometheus.NewGaugeFunc(prometheus.GaugeOpts{Name: name, Help: help}, func() float64 {
			ctx, cancel := context.WithTimeout(context.Background(), probeTimeout)
			defer cancel()
			value, err := measure(ctx)
			if err != nil {
				return math.NaN()
			}
			return value
		})
	}
	registry := prometheus.NewRegistry()
	registry.MustRegister(
		m.acknowledge, m.discordErrors,
		collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}),
		gauge("podium_outbox_posts", "Posts waiting to be sent, without those that are parked.", func(ctx context.Context) (float64, error) {
			count, _, err := store.Backlog(ctx)
			return float64(count), err
		}),
		gauge("podium_outbox_age_seconds", "How long the oldest of those has waited.", func(ctx context.Context) (float64, error) {
			count, oldest, err := store.Backlog(ctx)
			if count == 0 {
				return 0, err
			}
			return time.Since(oldest).Seconds(), err
		}),
		gauge("podium_due_leagues", "Leagues with scheduled work that is due and not yet done.", func(ctx context.Context) (float64, error) {
			due, err := store.Due(ctx, time.Now())
			return float64(len(due)), err
		}),
	)
	return promhttp.HandlerFor(registry, promhttp.HandlerOpts{})
}
