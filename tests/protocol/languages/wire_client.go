// A thin client of generated code and a socket: wire_client PORT FIXTURE
package main

import (
	"encoding/binary"
	"fmt"
	"io"
	"log"
	"math"
	"net"
	"os"

	"example.com/client/wire/fb"
	"example.com/client/wire/fb/frames"
	flatbuffers "github.com/google/flatbuffers/go"
)

type table interface {
	Pack(*flatbuffers.Builder) flatbuffers.UOffsetT
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func payload(root table) []byte {
	builder := flatbuffers.NewBuilder(0)
	builder.Finish(root.Pack(builder))
	return builder.FinishedBytes()
}

func send(daemon io.Writer, kind fb.MessageBody, body table) {
	message := fb.MessageT{Body: &fb.MessageBodyT{Type: kind, Value: body}}
	builder := flatbuffers.NewBuilder(0)
	builder.FinishSizePrefixedWithFileIdentifier(message.Pack(builder), []byte("PHXM"))
	_, err := daemon.Write(builder.FinishedBytes())
	check(err)
}

// receive returns the next message's body, or nil at the end of the stream.
func receive(stream io.Reader) any {
	var size uint32
	err := binary.Read(stream, binary.LittleEndian, &size)
	if err == io.EOF {
		return nil
	}
	check(err)
	bytes := make([]byte, size)
	_, err = io.ReadFull(stream, bytes)
	check(err)
	return fb.GetRootAsMessage(bytes, 0).UnPack().Body.Value
}

func readFixture(path string) {
	stream, err := os.Open(path)
	check(err)
	defer stream.Close()
	for message := receive(stream); message != nil; message = receive(stream) {
		switch body := message.(type) {
		case *fb.ProbeT:
			fmt.Println("probe of table", body.Parts[0].Table_)
		case *fb.DesyncReportT:
			fmt.Println("desync in table", body.Table_)
		}
	}
}

// Go's objects start from zeros, and not from the schema's defaults.
func join(daemon io.Writer) {
	send(daemon, fb.MessageBodyHello, &fb.HelloT{WireVersion: 1, Role: fb.RoleThin, Seats: []string{"red"}})
	for sequence, selection := range []fb.SelectionKind{fb.SelectionKindRegiment, fb.SelectionKindNone} {
		order := &fb.OrderT{
			Selection: selection,
			Regiment:  1,
			ToSubcm:   &fb.WorldPointT{Y: 600 * 256},
			FacingQ16: new(int32),
			Pathfind:  true,
			Count:     1,
		}
		send(daemon, fb.MessageBodySubmitOrder, &fb.SubmitOrderT{Sequence: uint32(sequence), Payload: payload(order)})
	}
	subscription := &frames.SubscriptionT{
		Arrays:   uint32(frames.ArraysLocation | frames.ArraysOrientation),
		Encoding: frames.EncodingPlain,
		RateHz:   20,
		MaxUnits: math.MaxUint32,
	}
	send(daemon, fb.MessageBodySubscribe, &fb.SubscribeT{Payload: payload(subscription)})
}

func follow(daemon io.ReadWriter) {
	soldier := ""
	for message := receive(daemon); message != nil; message = receive(daemon) {
		switch body := message.(type) {
		case *fb.PingT:
			send(daemon, fb.MessageBodyPong, &fb.PongT{Stamp: body.Stamp})
		case *fb.OrderResultT:
			fmt.Printf("order %d has refusal %d\n", body.Sequence, body.Refusal)
		case *fb.FrameDataT:
			send(daemon, fb.MessageBodyFrameAck, &fb.FrameAckT{})
			for _, batch := range frames.GetRootAsFrame(body.Payload, 0).UnPack().Agents {
				facingDeg := 360 / math.Pi * math.Asin(math.Abs(float64(batch.Transforms.Orientation[2])))
				soldier = fmt.Sprintf("soldier at %.0f m faces %.0f", batch.Transforms.Location[1]/100, facingDeg)
			}
		case *fb.MatchEndT:
			fmt.Printf("%s\nstate %016x\n", soldier, body.StateHash)
			return
		}
	}
}

func main() {
	readFixture(os.Args[2])
	daemon, err := net.Dial("tcp", "127.0.0.1:"+os.Args[1])
	check(err)
	defer daemon.Close()
	join(daemon)
	follow(daemon)
}
