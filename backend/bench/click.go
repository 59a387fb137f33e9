package main

func click(*bench) {}
