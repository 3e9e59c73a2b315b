package object

// Invariant: a list's last unused slot, if it holds headRoomTag, counts slots that lie
// before its first item, in the same allocation, and that nothing uses. Whatever
// overwrites that slot only makes the list forget them.

import "unsafe"

var headRoomTag = Header{&noneTypeData.root}

// headRoom returns how many items can go before the first with no other moved.
func (l *List) headRoom() int {
	if spare := l.Items[len(l.Items):cap(l.Items)]; len(spare) > 0 && spare[len(spare)-1].Header() == &headRoomTag {
		return int(spare[len(spare)-1].n)
	}
	return 0
}

// moveStart drops the first n items, which have been cleared, or takes in -n of the head room.
func (l *List) moveStart(n int) {
	room, first := l.headRoom()+n, (*Value)(unsafe.Add(unsafe.Pointer(&l.Items[0]), n*ValueSize))
	all := unsafe.Slice(first, cap(l.Items)-n)
	if l.Items = all[:len(l.Items)-n]; len(l.Items) < len(all) {
		all[len(all)-1] = Value{unsafe.Pointer(&headRoomTag), uint64(room)}
	}
}
