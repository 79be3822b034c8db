// Breadth-first search with no parity check: a board is unsolvable when the queue is empty.
package main

import (
	"bytes"
	"fmt"
)

type board [9]byte

type link struct {
	parent board
	letter byte
}

func main() {
	var start, goal board
	copy(goal[:], "12345678x")
	for cell := range start {
		var word string
		fmt.Scan(&word)
		start[cell] = word[0]
	}
	links := map[board]link{start: {}}
	for queue := []board{start}; len(queue) > 0; queue = queue[1:] {
		now := queue[0]
		if now == goal {
			path := ""
			for ; now != start; now = links[now].parent {
				path = string(links[now].letter) + path
			}
			fmt.Println(path)
			return
		}
		blank := bytes.IndexByte(now[:], 'x')
		for move, allowed := range [4]bool{blank > 2, blank < 6, blank%3 > 0, blank%3 < 2} {
			if allowed {
				next, to := now, blank+[4]int{-3, 3, -1, 1}[move]
				next[blank], next[to] = next[to], 'x'
				if _, seen := links[next]; !seen {
					links[next] = link{now, "udlr"[move]}
					queue = append(queue, next)
				}
			}
		}
	}
	fmt.Println("unsolvable")
}
