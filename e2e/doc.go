// Package e2e tests and measures the installed podium binary, as a host runs it, against a
// sandbox on loopback. It needs Linux. The benchmarks are listed in docs/performance.md.
package e2e
