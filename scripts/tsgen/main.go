// Command tsgen prints the contract's Go types as TypeScript, so that the page cannot drift from the core.
package main

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"log"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: tsgen PACKAGE-FOLDER")
	}
	text, err := generate(os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(text)
}

func generate(folder string) (string, error) {
	declarations, err := parseFolder(folder)
	if err != nil {
		return "", err
	}
	w := &writer{constants: constantsByType(declarations)}
	w.WriteString("// Generated from kubewhy's Go types. Do not edit.\n")
	for _, declaration := range declarations {
		for _, spec := range declaration.Specs {
			if named, ok := spec.(*ast.TypeSpec); ok && named.Name.IsExported() {
				w.WriteString("\n")
				w.comment("", declaration.Doc)
				w.declare(named)
			}
		}
	}
	return w.String(), w.err
}

func parseFolder(folder string) ([]*ast.GenDecl, error) {
	paths, err := filepath.Glob(filepath.Join(folder, "*.go"))
	if err != nil {
		return nil, err
	}
	var declarations []*ast.GenDecl
	for _, path := range paths {
		if strings.HasSuffix(path, "_test.go") {
			continue
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.ParseComments)
		if err != nil {
			return nil, err
		}
		for _, declaration := range file.Decls {
			if general, ok := declaration.(*ast.GenDecl); ok {
				declarations = append(declarations, general)
			}
		}
	}
	return declarations, nil
}

// constantsByType lists the literals of each enumerated type.
func constantsByType(declarations []*ast.GenDecl) map[string][]string {
	constants := map[string][]string{}
	for _, declaration := range declarations {
		for _, spec := range declaration.Specs {
			value, ok := spec.(*ast.ValueSpec)
			if !ok || len(value.Values) != 1 {
				continue
			}
			name, isNamed := value.Type.(*ast.Ident)
			if literal, isLiteral := value.Values[0].(*ast.BasicLit); isNamed && isLiteral {
				constants[name.Name] = append(constants[name.Name], literal.Value)
			}
		}
	}
	return constants
}

type writer struct {
	strings.Builder
	constants map[string][]string
	err       error
}

func (w *writer) comment(indent string, doc *ast.CommentGroup) {
	if text := strings.Join(strings.Fields(doc.Text()), " "); text != "" {
		fmt.Fprintf(w, "%s/** %s */\n", indent, strings.ReplaceAll(text, "*/", `*\/`))
	}
}

func (w *writer) declare(named *ast.TypeSpec) {
	name := named.Name.Name
	if structure, ok := named.Type.(*ast.StructType); ok {
		w.declareInterface(name, structure.Fields.List)
	} else if literals := w.constants[name]; literals != nil {
		fmt.Fprintf(w, "export type %s = %s;\n", name, strings.Join(literals, " | "))
	} else {
		fmt.Fprintf(w, "export type %s = %s;\n", name, w.typeOf(named.Type))
	}
}

func (w *writer) declareInterface(name string, fields []*ast.Field) {
	fmt.Fprintf(w, "export interface %s", name)
	separator := " extends "
	for _, field := range fields {
		if field.Names == nil {
			w.WriteString(separator + w.typeOf(field.Type))
			separator = ", "
		}
	}
	w.WriteString(" {\n")
	for _, field := range fields {
		if field.Names != nil && field.Names[0].IsExported() {
			w.field(field)
		}
	}
	w.WriteString("}\n")
}

func (w *writer) field(field *ast.Field) {
	if field.Tag == nil {
		w.err = fmt.Errorf("field %s has no JSON name", field.Names[0])
		return
	}
	tag := strings.Split(reflect.StructTag(strings.Trim(field.Tag.Value, "`")).Get("json"), ",")
	if tag[0] == "-" {
		return
	}
	mark, kind := "", field.Type
	if slices.Contains(tag[1:], "omitempty") || slices.Contains(tag[1:], "omitzero") {
		mark = "?"
		// An omitted pointer is absent, never null.
		if pointer, ok := kind.(*ast.StarExpr); ok {
			kind = pointer.X
		}
	}
	w.comment("  ", field.Doc)
	fmt.Fprintf(w, "  %s%s: %s;\n", tag[0], mark, w.typeOf(kind))
}

func (w *writer) typeOf(kind ast.Expr) string {
	switch kind := kind.(type) {
	case *ast.StarExpr:
		return "(" + w.typeOf(kind.X) + " | null)"
	case *ast.ArrayType:
		return w.typeOf(kind.Elt) + "[]"
	case *ast.MapType:
		return "{ [name: string]: " + w.typeOf(kind.Value) + " }"
	case *ast.Ident:
		switch kind.Name {
		case "bool":
			return "boolean"
		case "int", "int64", "float64":
			return "number"
		}
		if kind.Name == "string" || kind.IsExported() {
			return kind.Name
		}
	}
	w.err = fmt.Errorf("no TypeScript type for %v", kind)
	return ""
}
