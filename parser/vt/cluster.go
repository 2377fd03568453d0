package vt

// A cluster is a character with its combining marks. These bound the bytes of
// one, and of all in a row.
const (
	maxCluster      = 128
	clusterBytesPer = 16 // on average, for each cell
	maxClusterBytes = 8 * (MaxCols + blockSize)
)

// combine adds a character of no width to the one at x, within the limits.
func (r *row) combine(x int, mark []byte) {
	var buf [maxCluster + word]byte
	text := r.appendCell(buf[:0], x)
	if len(text)+len(mark) <= maxCluster {
		r.setCluster(x, append(text, mark...))
	}
}

func (r *row) setCluster(x int, text []byte) {
	r.needRunes()
	room := min(max(clusterBytesPer*len(r.cells), 8*maxCluster), maxClusterBytes)
	if len(r.clusters)+len(text) > room {
		r.compact(room)
	}
	if need := len(r.clusters) + len(text); need > cap(r.clusters) {
		r.clusters = append(make([]byte, 0, min(4*need, room)), r.clusters...)
	}
	r.runes[x] = uint32(len(r.clusters)<<8 | len(text))
	r.clusters = append(r.clusters, text...)
	if !isWide(r.cells[x]) {
		r.cells[x] = cellRune
	}
	r.cells[x] &^= runeLenMask
}

// compact drops the clusters that were overwritten. A row that is still nearly
// full keeps only the start of each, so that the next compaction is far off.
func (r *row) compact(room int) {
	isCluster := func(x int) bool { return r.cells[x]&^cellWide == cellRune }
	live := 0
	for x := range r.n {
		if isCluster(x) {
			live += int(r.runes[x] & 0xff)
		}
	}
	kept, share := make([]byte, 0, maxClusterBytes+maxCluster), min(clusterBytesPer, room/len(r.cells))/2
	for x := range r.n {
		if !isCluster(x) {
			continue
		}
		at := len(kept)
		kept = r.appendCell(kept, x)
		if live > room*3/4 {
			kept = kept[:runeFloor(kept, min(len(kept), at+share))]
		}
		r.runes[x] = uint32(at<<8 | (len(kept) - at))
	}
	r.clusters = append(r.clusters[:0], kept...)
}
