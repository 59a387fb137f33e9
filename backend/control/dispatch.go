package control

import (
	"context"
	"encoding/json"
	"fmt"
	"log/slog"
	"reflect"
	"runtime"
	"runtime/debug"
	"strings"

	jsonv2 "github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	jsonv1 "github.com/go-json-experiment/json/v1"

	"ropewalk/backend/api"
	"ropewalk/backend/fault"
)

// Call is the typed way to Invoke, as in Call(ctx, conn, api.Service.Board, request).
func Call[Request, Response any](
	ctx context.Context, c *Conn, method func(api.Service, context.Context, Request) (Response, error), request Request,
) (Response, error) {
	var response Response
	path := runtime.FuncForPC(reflect.ValueOf(method).Pointer()).Name()
	data, err := encode(request)
	if err == nil {
		data, err = c.Invoke(ctx, path[strings.LastIndexByte(path, '.')+1:], data)
	}
	if err == nil {
		err = decode(data, &response)
	}
	return response, asFault(err)
}

// dispatch calls a method of api.Service by name. It serves this process and the socket alike.
func dispatch(ctx context.Context, service api.Service, name string, request []byte) (response []byte, err error) {
	method := reflect.ValueOf(&service).Elem().MethodByName(name)
	if !method.IsValid() {
		return nil, fault.New(fault.NotFound, "Ropewalk has no method named %q.", name)
	}
	defer func() {
		if cause := recover(); cause != nil {
			stack := string(debug.Stack())
			slog.Error("a call panicked", "method", name, "cause", cause, "stack", stack)
			err = fault.New(fault.Internal, "Ropewalk ran into a fault of its own in %s: %v.", name, cause).WithDetail(stack)
		}
	}()
	argument := reflect.New(method.Type().In(1))
	if len(request) > 0 {
		if err := decode(request, argument.Interface()); err != nil {
			return nil, fault.New(fault.Invalid, "The request for %s cannot be read: %v.", name, err)
		}
	}
	results := method.Call([]reflect.Value{reflect.ValueOf(ctx), argument.Elem()})
	if !results[1].IsNil() {
		return nil, results[1].Interface().(error)
	}
	return encode(results[0].Interface())
}

// encode follows encoding/json, except that nil lists and maps are empty ones, as the generated types promise.
func encode(value any) (json.RawMessage, error) {
	return jsonv2.Marshal(value, jsonv1.DefaultOptionsV1(), jsontext.EscapeForHTML(false),
		jsonv2.FormatNilSliceAsNull(false), jsonv2.FormatNilMapAsNull(false))
}

func decode(data []byte, value any) error { return jsonv1.Unmarshal(data, value) }

// asFault keeps a nil error nil, which returning fault.From's pointer would not.
func asFault(err error) error {
	if err == nil {
		return nil
	}
	return fault.From(err)
}

// Envelope is an answer as the front end reads it: {"result":…} or {"error":{…}}.
func Envelope(result json.RawMessage, err error) string {
	if err != nil {
		failure, _ := encode(fault.From(err))
		return fmt.Sprintf(`{"error":%s}`, failure)
	}
	return fmt.Sprintf(`{"result":%s}`, result)
}
