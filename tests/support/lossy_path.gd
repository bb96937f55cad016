extends RefCounted
## A path to a UDP port on loopback that loses a fifth of its packets, and reorders as many.

const FAULTS := 0.2

var port: int
var lost := 0
var swapped := 0

var _server := UDPServer.new()
var _thread := Thread.new()
var _random := RandomNumberGenerator.new()
var _is_wanted := true


func _init(target):
	_random.seed = 20
	_server.listen(0, "127.0.0.1")
	port = _server.get_local_port()
	_thread.start(_carry.bind(target))


func close():
	_is_wanted = false
	_thread.wait_to_finish()


func _carry(target):
	var lanes = []
	while _is_wanted:
		_server.poll()
		while _server.is_connection_available():
			var near = _server.take_connection()
			var far = PacketPeerUDP.new()
			far.bind(0, "127.0.0.1")
			far.connect_to_host("127.0.0.1", target)
			lanes += [{"from": near, "to": far, "held": []}, {"from": far, "to": near, "held": []}]
		for lane in lanes:
			while lane.from.get_available_packet_count() > 0:
				_pass_on(lane, lane.from.get_packet())
		OS.delay_msec(2)


func _pass_on(lane, packet):
	if _random.randf() < FAULTS:
		lost += 1
	elif lane.held.is_empty() and _random.randf() < FAULTS:
		swapped += 1
		lane.held = [packet]
	else:
		for each in [packet] + lane.held:
			lane.to.put_packet(each)
		lane.held = []
