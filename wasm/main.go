//go:build js && wasm

// Command wasm is the core for browsers. It defines the global object kubewhyBridge, then waits for calls.
package main

import (
	"syscall/js"

	"github.com/kubewhy/kubewhy/wasm/internal/bridge"
)

func main() {
	session := bridge.NewSession()
	js.Global().Set("kubewhyBridge", map[string]any{
		"put": js.FuncOf(func(_ js.Value, args []js.Value) any {
			session.Put(args[0].Int(), args[1].String())
			return nil
		}),
		"drop": js.FuncOf(func(_ js.Value, args []js.Value) any {
			session.Drop(args[0].Int())
			return nil
		}),
		"call": js.FuncOf(func(_ js.Value, args []js.Value) any {
			reply := session.Call([]byte(args[0].String()))
			bytes := js.Global().Get("Uint8Array").New(len(reply))
			js.CopyBytesToJS(bytes, reply)
			return bytes
		}),
	})
	select {}
}
