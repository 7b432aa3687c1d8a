package mock

import (
	"net"

	"golang.org/x/net/dns/dnsmessage"
)

// serveNames resolves every host name to loopback.
func serveNames(socket net.PacketConn) {
	buffer := make([]byte, 1500)
	for {
		size, peer, err := socket.ReadFrom(buffer)
		if err != nil {
			return
		}
		var message dnsmessage.Message
		if message.Unpack(buffer[:size]) != nil || len(message.Questions) != 1 {
			continue
		}
		message.Response, message.RecursionAvailable, message.Additionals = true, true, nil
		if question := message.Questions[0]; question.Type == dnsmessage.TypeA {
			message.Answers = []dnsmessage.Resource{{
				Header: dnsmessage.ResourceHeader{Name: question.Name, Class: question.Class},
				Body:   &dnsmessage.AResource{A: [4]byte{127, 0, 0, 1}},
			}}
		}
		if reply, err := message.Pack(); err == nil {
			_, _ = socket.WriteTo(reply, peer) // A client that gets no reply asks again.
		}
	}
}
