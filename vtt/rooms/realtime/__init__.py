"""Websockets: how a change to a room reaches every page that has it open."""
