// Reads a case's arguments from stdin, and keeps the real stdout for the result alone.
// The solution is in the same package, so every name here has a prefix, also those of imports.
package main

import (
	stdbytes "bytes"
	stdjson "encoding/json"
	stdfmt "fmt"
	stdio "io"
	stdos "os"
	stdreflect "reflect"
	stdstrconv "strconv"
	stdstrings "strings"
	stdutf8 "unicode/utf8"
)

const (
	judgeFunction      = "{function}"
	judgeKind          = "{kind}"
	judgeFaultExit     = 86
	judgeRejectionExit = 87
	judgeAdvice        = "use numbers, bool, byte, string, and slices of them"
)

var (
	judgeStdout = judgeDivertStdout()
	// The function, or the constructor of the class. The solution's copy sets it.
	judgeCallee any
	// An argument can name a tree's node by its value, and then so does the result.
	judgeTreeNodes = map[int64]stdreflect.Value{}
	judgeByValue   bool
	// The argument that is being read, for messages.
	judgePlace string
)

func judgeDivertStdout() *stdos.File {
	original := stdos.Stdout
	stdos.Stdout = stdos.Stderr
	return original
}

func judgeExit(code int, format string, values ...any) {
	stdfmt.Fprintf(stdos.Stderr, "\njudge driver: %s\n", stdfmt.Sprintf(format, values...))
	stdos.Exit(code)
}

func judgeExpect(holds bool, what string, found any) {
	if !holds {
		text, _ := stdjson.Marshal(found)
		judgeExit(judgeFaultExit, "%s: expected %s, found %.24s", judgePlace, what, text)
	}
}

func main() {
	input, err := stdio.ReadAll(stdos.Stdin)
	if err != nil || !stdutf8.Valid(input) {
		judgeExit(judgeFaultExit, "the input is not UTF-8")
	}
	var lines []stdjson.RawMessage
	for _, line := range stdbytes.Split(input, []byte("\n")) {
		// A line `---` starts another case. Only the last one's result is written.
		if string(line) == "---" {
			judgeCall(lines)
			lines = nil
		} else if len(stdbytes.TrimSpace(line)) > 0 {
			lines = append(lines, line)
		}
	}
	if _, err := judgeStdout.Write(append(judgeCall(lines), '\n')); err != nil {
		judgeExit(judgeFaultExit, "cannot write the result: %v", err)
	}
}

func judgeCall(lines []stdjson.RawMessage) []byte {
	judgeTreeNodes = map[int64]stdreflect.Value{}
	judgeByValue = false
	if judgeKind == "class" {
		return judgeCallClass(lines)
	}
	return judgeCallFunction(lines)
}

func judgeCallFunction(lines []stdjson.RawMessage) []byte {
	function := stdreflect.ValueOf(judgeCallee)
	arguments := judgeArguments(judgeFunction, function, lines)
	results := function.Call(arguments)
	if len(results) == 1 {
		return judgeWrite(nil, results[0])
	}
	if len(results) > 1 || len(arguments) == 0 ||
		arguments[0].Kind() != stdreflect.Slice && arguments[0].Kind() != stdreflect.Pointer {
		judgeExit(judgeFaultExit, "cannot return the result of %s: it has %d results", judgeFunction, len(results))
	}
	return judgeWrite(nil, arguments[0])
}

func judgeCallClass(lines []stdjson.RawMessage) []byte {
	var names []string
	var lists [][]stdjson.RawMessage
	if len(lines) != 2 || stdjson.Unmarshal(lines[0], &names) != nil || stdjson.Unmarshal(lines[1], &lists) != nil ||
		len(names) == 0 || len(names) != len(lists) || names[0] != judgeFunction {
		judgeExit(judgeFaultExit,
			"%[1]s is a class, so the input is two arrays: the calls, from %[1]s on, and their arguments", judgeFunction)
	}
	constructor := stdreflect.ValueOf(judgeCallee)
	instance := constructor.Call(judgeArguments(judgeFunction, constructor, lists[0]))[0]
	if instance.Kind() != stdreflect.Pointer {
		pointer := stdreflect.New(instance.Type())
		pointer.Elem().Set(instance)
		instance = pointer
	}
	// The site's `get` is `Get` in Go.
	methods := map[string]stdreflect.Value{}
	for index := 0; index < instance.NumMethod(); index++ {
		methods[stdstrings.ToLower(instance.Type().Method(index).Name)] = instance.Method(index)
	}
	text := []byte("[null")
	for index, name := range names[1:] {
		method, found := methods[stdstrings.ToLower(name)]
		if !found {
			judgeExit(judgeFaultExit, "%s has no exported method `%s`", judgeFunction, name)
		}
		if results := method.Call(judgeArguments(name, method, lists[index+1])); len(results) == 0 {
			text = append(text, ",null"...)
		} else {
			text = judgeWrite(append(text, ','), results[0])
		}
	}
	return append(text, ']')
}

func judgeArguments(name string, function stdreflect.Value, texts []stdjson.RawMessage) []stdreflect.Value {
	count := function.Type().NumIn()
	if count != len(texts) {
		noun := "arguments"
		if count == 1 {
			noun = "argument"
		}
		judgeExit(judgeFaultExit,
			"%s takes %d %s, but the input has %d (one JSON value a line)", name, count, noun, len(texts))
	}
	arguments := make([]stdreflect.Value, count)
	for index, text := range texts {
		judgePlace = "argument " + stdstrconv.Itoa(index+1) + " of " + name
		decoder := stdjson.NewDecoder(stdbytes.NewReader(text))
		decoder.UseNumber()
		var value any
		if err := decoder.Decode(&value); err != nil {
			judgeExit(judgeFaultExit, "%s: expected JSON: %v", judgePlace, err)
		}
		rest := stdbytes.TrimSpace(text[decoder.InputOffset():])
		judgeExpect(len(rest) == 0, "the end of the line", string(rest))
		arguments[index] = stdreflect.New(function.Type().In(index)).Elem()
		judgeRead(value, arguments[index])
	}
	return arguments
}

// This is stricter than encoding/json, which takes null for any type and a string for []byte.
func judgeRead(value any, target stdreflect.Value) {
	number, _ := value.(stdjson.Number)
	text, isString := value.(string)
	switch kind := target.Kind(); {
	case kind == stdreflect.Uint8 && isString:
		judgeExpect(len(text) == 1, "a string of one ASCII character", value)
		target.SetUint(uint64(text[0]))
	case target.CanInt():
		integer, err := stdstrconv.ParseInt(string(number), 10, target.Type().Bits())
		judgeExpect(err == nil, "an integer that fits the type", value)
		target.SetInt(integer)
	case target.CanUint():
		integer, err := stdstrconv.ParseUint(string(number), 10, target.Type().Bits())
		judgeExpect(err == nil, "an integer that fits the type", value)
		target.SetUint(integer)
	case target.CanFloat():
		float, err := stdstrconv.ParseFloat(string(number), target.Type().Bits())
		judgeExpect(err == nil, "a number that fits the type", value)
		target.SetFloat(float)
	case kind == stdreflect.Bool:
		truth, isBool := value.(bool)
		judgeExpect(isBool, "true or false", value)
		target.SetBool(truth)
	case kind == stdreflect.String:
		judgeExpect(isString, "a string", value)
		target.SetString(text)
	case kind == stdreflect.Slice:
		items, isArray := value.([]any)
		judgeExpect(isArray, "an array", value)
		target.Set(stdreflect.MakeSlice(target.Type(), len(items), len(items)))
		for index, item := range items {
			judgeRead(item, target.Index(index))
		}
	case judgeSides(target.Type()) != nil:
		judgeReadNodes(value, target)
	default:
		judgeExit(judgeFaultExit, "%s: cannot pass a value of type %s; %s", judgePlace, target.Type(), judgeAdvice)
	}
}

var judgeSidesByType = map[string][]string{"ListNode": {"Next"}, "TreeNode": {"Left", "Right"}}

// Returns nil for a type that is no pointer to a node.
func judgeSides(pointer stdreflect.Type) []string {
	if pointer.Kind() != stdreflect.Pointer {
		return nil
	}
	return judgeSidesByType[pointer.Elem().Name()]
}

func judgeField(node stdreflect.Value, name string) stdreflect.Value {
	field := node.Elem().FieldByName(name)
	if !field.IsValid() {
		judgeExit(judgeFaultExit, "%s is not defined as on LeetCode: it has no %s", node.Type().Elem().Name(), name)
	}
	return field
}

func judgeReadNodes(value any, target stdreflect.Value) {
	items, isArray := value.([]any)
	if !isArray && value != nil {
		number, _ := value.(stdjson.Number)
		wanted, err := number.Int64()
		node, found := judgeTreeNodes[wanted]
		judgeExpect(err == nil && found, "an array, or a value in an earlier tree", value)
		judgeByValue = true
		target.Set(node)
	}
	sides := judgeSides(target.Type())
	// The places that the items fill, in level order.
	places := []stdreflect.Value{target}
	for index, item := range items {
		if item == nil {
			continue
		}
		if index >= len(places) {
			judgeExit(judgeFaultExit, "%s: there is a value below a null", judgePlace)
		}
		node := stdreflect.New(target.Type().Elem())
		own := judgeField(node, "Val")
		judgeRead(item, own)
		places[index].Set(node)
		for _, side := range sides {
			places = append(places, judgeField(node, side))
		}
		if len(sides) == 2 && own.CanInt() && !judgeTreeNodes[own.Int()].IsValid() {
			judgeTreeNodes[own.Int()] = node
		}
	}
}

func judgeWrite(text []byte, value stdreflect.Value) []byte {
	switch kind := value.Kind(); {
	case !value.IsValid():
		return append(text, "null"...)
	case kind == stdreflect.Interface:
		return judgeWrite(text, value.Elem())
	case kind == stdreflect.Uint8:
		return judgeWriteString(text, string(rune(value.Uint())))
	case kind == stdreflect.String:
		return judgeWriteString(text, value.String())
	case value.CanInt():
		return stdstrconv.AppendInt(text, value.Int(), 10)
	case value.CanUint():
		return stdstrconv.AppendUint(text, value.Uint(), 10)
	case value.CanFloat():
		return stdstrconv.AppendFloat(text, value.Float(), 'f', -1, value.Type().Bits())
	case kind == stdreflect.Bool:
		return stdstrconv.AppendBool(text, value.Bool())
	case kind == stdreflect.Slice || kind == stdreflect.Array:
		text = append(text, '[')
		for index := 0; index < value.Len(); index++ {
			if index > 0 {
				text = append(text, ',')
			}
			text = judgeWrite(text, value.Index(index))
		}
		return append(text, ']')
	case judgeSides(value.Type()) != nil:
		return judgeWrite(text, stdreflect.ValueOf(judgeNodeValues(value)))
	}
	judgeExit(judgeFaultExit, "cannot return a value of type %s; %s", value.Type(), judgeAdvice)
	return nil
}

func judgeWriteString(text []byte, value string) []byte {
	quoted, _ := stdjson.Marshal(value)
	return append(text, quoted...)
}

func judgeNodeValues(root stdreflect.Value) any {
	if judgeByValue && root.IsNil() {
		return nil
	} else if judgeByValue {
		return judgeField(root, "Val").Interface()
	}
	sides := judgeSides(root.Type())
	judgeRefuseCycle(root, sides)
	var values []any
	length := 0
	for queue := []stdreflect.Value{root}; len(queue) > 0; queue = queue[1:] {
		if queue[0].IsNil() {
			values = append(values, nil)
			continue
		}
		values = append(values, judgeField(queue[0], "Val").Interface())
		length = len(values)
		for _, side := range sides {
			queue = append(queue, judgeField(queue[0], side))
		}
	}
	return values[:length]
}

// Subtrees may be shared, so only a node that is its own ancestor makes a cycle.
func judgeRefuseCycle(root stdreflect.Value, sides []string) {
	isAncestor := map[uintptr]bool{}
	for stack := []stdreflect.Value{root}; len(stack) > 0; {
		node := stack[len(stack)-1]
		if _, isSeen := isAncestor[node.Pointer()]; isSeen || node.IsNil() {
			isAncestor[node.Pointer()] = false
			stack = stack[:len(stack)-1]
			continue
		}
		isAncestor[node.Pointer()] = true
		for _, side := range sides {
			child := judgeField(node, side)
			if isAncestor[child.Pointer()] {
				judgeExit(judgeRejectionExit, "the result has a cycle: it comes back to the node %v", judgeField(child, "Val"))
			}
			stack = append(stack, child)
		}
	}
}
