// Exercises uncommon features of Go's library. Prints "unsolvable" if all work, or else fails on one.
package main

import (
	"fmt"
	"os"
	"runtime"
	"syscall"
	"time"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func main() {
	size := int(must(os.Stdin.Stat()).Size())
	must(syscall.Mmap(0, 0, size, syscall.PROT_READ, syscall.MAP_SHARED))
	var memory runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&memory)
	must(0, syscall.Getrusage(syscall.RUSAGE_SELF, &syscall.Rusage{}))
	must(os.ReadFile("/proc/self/status"))
	directory := must(os.MkdirTemp("/tmp", "corner"))
	must(must(os.CreateTemp(directory, "")).WriteString(time.Now().String()))
	must(0, os.RemoveAll(directory))
	must(must(os.StartProcess("/bin/true", []string{"true"}, &os.ProcAttr{})).Wait())
	fmt.Println("unsolvable")
}
