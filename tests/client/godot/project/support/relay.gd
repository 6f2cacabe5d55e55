extends Node
## Stands between one client at a time and the daemon. It can change one number on its way to the
## client, and cut the connection.

var _server := TCPServer.new()
var _client: StreamPeerTCP
var _daemon: StreamPeerTCP
var _daemon_address: PackedStringArray
var _from: PackedByteArray
var _to: PackedByteArray


func _init(daemon_address: String, from := 0, to := 0) -> void:
	_daemon_address = daemon_address.split(":")
	if from != to:
		_from = PackedInt32Array([from]).to_byte_array()
		_to = PackedInt32Array([to]).to_byte_array()
	_server.listen(0, "127.0.0.1")


func _process(_delta: float) -> void:
	if _server.is_connection_available():
		_client = _server.take_connection()
		_daemon = StreamPeerTCP.new()
		_daemon.connect_to_host(_daemon_address[0], int(_daemon_address[1]))
	if _client and _is_open(_client) and _is_open(_daemon):
		_daemon.put_data(_client.get_data(_client.get_available_bytes())[1])
		_client.put_data(_changed(_daemon.get_data(_daemon.get_available_bytes())[1]))


func address() -> String:
	return "127.0.0.1:%d" % _server.get_local_port()


func cut() -> void:
	_client.disconnect_from_host()
	_client = null


func _changed(bytes: PackedByteArray) -> PackedByteArray:
	for at in bytes.size() if _from else 0:
		if bytes.slice(at, at + _from.size()) == _from:
			_from = []
			return bytes.slice(0, at) + _to + bytes.slice(at + _to.size())
	return bytes


static func _is_open(stream: StreamPeerTCP) -> bool:
	return stream.poll() == OK and stream.get_status() == StreamPeerTCP.STATUS_CONNECTED
