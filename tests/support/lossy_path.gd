extends RefCounted
## A path to a UDP port on loopback that loses some packets, reorders as many, and delays the rest.

const BUFFER_BYTES := 1 << 20
## A caller who has been silent for this long is forgotten.
const IDLE_MSEC := 10000

var port: int
var lost := 0
var swapped := 0

var _faults: float
var _delay_msec: int
var _server := UDPServer.new()
var _thread := Thread.new()
var _random := RandomNumberGenerator.new()
var _is_wanted := true


## Each way, a packet takes from half of `delay_msec` to one and a half times that.
func _init(target, faults = 0.2, delay_msec = 0):
	_faults = faults
	_delay_msec = delay_msec
	_random.seed = 20
	_server.listen(0, "127.0.0.1")
	port = _server.get_local_port()
	_thread.start(_carry.bind(target))


func close():
	_is_wanted = false
	_thread.wait_to_finish()


func _carry(target):
	var callers = []
	while _is_wanted:
		var now = Time.get_ticks_msec()
		_server.poll()
		while _server.is_connection_available():
			var near = _server.take_connection()
			var far = PacketPeerUDP.new()
			far.bind(0, "127.0.0.1", BUFFER_BYTES)
			far.connect_to_host("127.0.0.1", target)
			callers.append([_lane(near, far, now), _lane(far, near, now)])
		for lanes in callers:
			for lane in lanes:
				while lane.from.get_available_packet_count() > 0:
					_take(lane, lane.from.get_packet(), now)
				while lane.queue and lane.queue[0].due <= now:
					lane.to.put_packet(lane.queue.pop_front().packet)
		callers = callers.filter(func(lanes): return now - lanes[0].heard < IDLE_MSEC)
		OS.delay_msec(2)


func _lane(from, to, now):
	return {"from": from, "to": to, "held": [], "queue": [], "heard": now}


func _take(lane, packet, now):
	lane.heard = now
	if _random.randf() < _faults:
		lost += 1
	elif lane.held.is_empty() and _random.randf() < _faults:
		swapped += 1
		lane.held = [packet]
	else:
		var due = now + _delay_msec * _random.randf_range(0.5, 1.5)
		for each in [packet] + lane.held:
			lane.queue.append({"packet": each, "due": due})
		lane.held = []
