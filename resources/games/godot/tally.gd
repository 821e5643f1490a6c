extends Node

var falls: int = 0
