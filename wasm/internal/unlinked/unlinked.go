// Package unlinked stands in, in the WebAssembly build, for four imports of k8s.io/apimachinery/pkg/runtime.
//
// The kubeconfig types import that package for its declarations. No kubeconfig reaches its logging, its CBOR or its
// unstructured conversion, but the linker keeps their initializers, and with them net/http and all of crypto.
// web/tools/slim.ts points those imports here. Should anything come to need them, it panics.
package unlinked

import "reflect"

const absent = "this part of apimachinery is left out of the WebAssembly build"

// Fatalf stands in for k8s.io/klog/v2.
func Fatalf(string, ...any) { panic(absent) }

// HandleError stands in for pkg/util/runtime.
func HandleError(error) { panic(absent) }

// Must is that of pkg/util/runtime.
func Must(err error) {
	if err != nil {
		panic(err)
	}
}

// Marshal stands in for pkg/runtime/serializer/cbor/direct.
func Marshal(any) ([]byte, error) { panic(absent) }

// Unmarshal stands in for pkg/runtime/serializer/cbor/direct.
func Unmarshal([]byte, any) error { panic(absent) }

// Converter is what the unstructured conversion asks of structured-merge-diff's value package.
type Converter interface {
	CanConvertFromUnstructured() bool
	FromUnstructured(source, destination reflect.Value) error
	CanConvertToUnstructured() bool
	ToUnstructured(source reflect.Value) (any, error)
}

// TypeReflectEntryOf stands in for structured-merge-diff's value package.
func TypeReflectEntryOf(reflect.Type) Converter { panic(absent) }

// OmitZeroFunc stands in for structured-merge-diff's value package.
func OmitZeroFunc(reflect.Type) func(reflect.Value) bool { panic(absent) }
