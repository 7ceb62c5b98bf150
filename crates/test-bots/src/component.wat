;; The scaffold of `wat::component`: a command that imports most of WASI 0.2.
(component
  (import "wasi:io/error@0.2.0" (instance $errors (export "error" (type (sub resource)))))
  (alias export $errors "error" (type $error))
  (import "wasi:io/poll@0.2.0" (instance $poll
    (export "pollable" (type $pollable (sub resource)))
    (export "[method]pollable.block" (func (param "self" (borrow $pollable))))
    (export "poll" (func (param "in" (list (borrow $pollable))) (result (list u32))))))
  (alias export $poll "pollable" (type $pollable))
  (import "wasi:io/streams@0.2.0" (instance $streams
    (export "error" (type $own-error (eq $error)))
    (export "input-stream" (type $input (sub resource)))
    (export "output-stream" (type $output (sub resource)))
    (type $variant (variant (case "last-operation-failed" (own $own-error)) (case "closed")))
    (export "stream-error" (type $failure (eq $variant)))
    (export "[method]input-stream.read"
      (func (param "self" (borrow $input)) (param "len" u64) (result (result (list u8) (error $failure)))))
    (export "[method]input-stream.blocking-read"
      (func (param "self" (borrow $input)) (param "len" u64) (result (result (list u8) (error $failure)))))
    (export "[method]output-stream.write"
      (func (param "self" (borrow $output)) (param "contents" (list u8)) (result (result (error $failure)))))))
  (alias export $streams "input-stream" (type $input))
  (alias export $streams "output-stream" (type $output))
  (import "wasi:cli/stdin@0.2.0" (instance $stdin (export "get-stdin" (func (result (own $input))))))
  (import "wasi:cli/stdout@0.2.0" (instance $stdout (export "get-stdout" (func (result (own $output))))))
  (import "wasi:cli/stderr@0.2.0" (instance $stderr (export "get-stderr" (func (result (own $output))))))
  (import "wasi:cli/exit@0.2.0" (instance $exit (export "exit" (func (param "status" (result))))))
  (import "wasi:cli/environment@0.2.0" (instance $environment
    (export "get-environment" (func (result (list (tuple string string)))))))
  (import "wasi:clocks/monotonic-clock@0.2.0" (instance $clock
    (export "now" (func (result u64)))
    (export "subscribe-duration" (func (param "when" u64) (result (own $pollable))))))
  (import "wasi:random/random@0.2.0" (instance $random
    (export "get-random-bytes" (func (param "len" u64) (result (list u8))))
    (export "get-random-u64" (func (result u64)))))
  (import "wasi:random/insecure@0.2.0" (instance $insecure (export "get-insecure-random-u64" (func (result u64)))))
  (import "wasi:random/insecure-seed@0.2.0" (instance $seed (export "insecure-seed" (func (result (tuple u64 u64))))))
  (import "wasi:filesystem/types@0.2.0" (instance $files (export "descriptor" (type (sub resource)))))
  (alias export $files "descriptor" (type $descriptor))
  (import "wasi:filesystem/preopens@0.2.0" (instance $preopens
    (export "get-directories" (func (result (list (tuple (own $descriptor) string)))))))
  (import "wasi:sockets/network@0.2.0" (instance $networks
    (export "network" (type (sub resource)))
    (type $codes (enum "unknown" "access-denied" "not-supported" "invalid-argument" "out-of-memory" "timeout"
      "concurrency-conflict" "not-in-progress" "would-block" "invalid-state" "new-socket-limit" "address-not-bindable"
      "address-in-use" "remote-unreachable" "connection-refused" "connection-reset" "connection-aborted"
      "datagram-too-large" "name-unresolvable" "temporary-resolver-failure" "permanent-resolver-failure"))
    (export "error-code" (type (eq $codes)))
    (type $families (enum "ipv4" "ipv6"))
    (export "ip-address-family" (type (eq $families)))))
  (alias export $networks "network" (type $network))
  (alias export $networks "error-code" (type $code))
  (alias export $networks "ip-address-family" (type $family))
  (import "wasi:sockets/instance-network@0.2.0" (instance $own-network
    (export "instance-network" (func (result (own $network))))))
  (import "wasi:sockets/ip-name-lookup@0.2.0" (instance $lookup
    (export "resolve-address-stream" (type $addresses (sub resource)))
    (export "resolve-addresses"
      (func (param "network" (borrow $network)) (param "name" string) (result (result (own $addresses) (error $code)))))))
  (import "wasi:sockets/tcp@0.2.0" (instance $tcp (export "tcp-socket" (type (sub resource)))))
  (alias export $tcp "tcp-socket" (type $tcp-socket))
  (import "wasi:sockets/tcp-create-socket@0.2.0" (instance $new-tcp
    (export "create-tcp-socket" (func (param "address-family" $family) (result (result (own $tcp-socket) (error $code)))))))
  (import "wasi:sockets/udp@0.2.0" (instance $udp (export "udp-socket" (type (sub resource)))))
  (alias export $udp "udp-socket" (type $udp-socket))
  (import "wasi:sockets/udp-create-socket@0.2.0" (instance $new-udp
    (export "create-udp-socket" (func (param "address-family" $family) (result (result (own $udp-socket) (error $code)))))))

  ;; Every list that the host returns lands at 65536.
  (core module $heap
    (memory (export "memory") 32)
    (func (export "realloc") (param i32 i32 i32 i32) (result i32) (i32.const 65536)))
  (core instance $heap (instantiate $heap))
  (alias core export $heap "memory" (core memory $memory))
  (alias core export $heap "realloc" (core func $realloc))
  LOWERED

  (core module $bot
    (import "heap" "memory" (memory 32))
    IMPORTED
    (data (i32.const 16) "{}\n")
    (func $write (param $fd i32) (param $at i32) (param $length i32)
      (call $put (i32.load (i32.add (i32.const 32) (i32.mul (local.get $fd) (i32.const 4))))
        (local.get $at) (local.get $length) (i32.const 0)))
    (func $answer (call $write (i32.const 1) (i32.const 16) (i32.const 3)))
    (func $read_line (result i32)
      (loop $more
        (call $blocking_read (i32.load (i32.const 32)) (i64.const 65536) (i32.const 0))
        (if (i32.load8_u (i32.const 0)) (then (return (i32.const 0))))
        (br_if $more (i32.ne (i32.load8_u offset=65535 (i32.load (i32.const 8))) (i32.const 10))))
      (i32.const 1))
    (func $on_tick (local $i i32) (local $x f64) ON_TICK)
    (func $main (export "run") (result i32)
      (i32.store (i32.const 32) (call $get_stdin))
      (i32.store (i32.const 36) (call $get_stdout))
      (i32.store (i32.const 40) (call $get_stderr))
      (drop (call $read_line))
      (call $answer)
      (loop $ticks
        (if (call $read_line) (then (call $on_tick) (call $answer) (br $ticks))))
      (i32.const 0)))
  (core instance $bot (instantiate $bot (with "heap" (instance $heap)) (with "wasi" (instance PASSED))))
  (func $run (result (result)) (canon lift (core func $bot "run")))
  (instance $run (export "run" (func $run)))
  (export "wasi:cli/run@0.2.0" (instance $run)))
