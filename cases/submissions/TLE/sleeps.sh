#!/bin/sh
# Waits instead of answering.
sleep 10
