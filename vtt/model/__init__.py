"""The frozen records that a campaign is made of. They know no ruleset."""

from vtt.model.campaign import Campaign, Entry, Player
from vtt.model.changes import Change, Key
from vtt.model.clock import Clock, Scheduled, Trigger
from vtt.model.creature import SIDE_MEMBERS, SIDE_NAMES, SIDES, Creature, Order, Side
from vtt.model.graph import SpanGraph, graph_of
from vtt.model.journal import Note
from vtt.model.people import Community, Person, Town, TownBuilding
from vtt.model.realm import Island, Knowledge, RealmPoint, Vessel, VesselKind
from vtt.model.record import AnyPart, Point, Record, Row, TaggedRecord, Text, fresh_id, with_rows, without
from vtt.model.scene import (
    Backdrop,
    Body,
    Feature,
    Link,
    LinkKind,
    Placement,
    Scene,
    Span,
    Spot,
    Stance,
    link_id,
)
