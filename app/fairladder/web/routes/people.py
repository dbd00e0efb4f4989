"""A course's people: the join code, the roster, invitations and seats."""

from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import JSONResponse
from pydantic import BaseModel, Field

from fairladder.db.models import Role, Seat
from fairladder.services import invitations, people, roster, seats
from fairladder.services.access import Staff
from fairladder.services.links import LIFETIMES
from fairladder.services.spreadsheets import csv_bytes
from fairladder.tables import TableError, read_roster
from fairladder.tables.rosters import MAX_STUDENTS, sheet_names
from fairladder.web.dependencies import CourseStaff, Instructor, Site
from fairladder.web.rendering import render
from fairladder.web.replies import LARGEST_ID, Done, Id, absolute, download
from fairladder.web.uploads import read_upload

router = APIRouter()

_COURSE = "/api/courses/{course_id}"
_SEAT = _COURSE + "/seats/{seat_id}"
_LINK_DAYS = LIFETIMES["invitation"].days


class SeatList(BaseModel):
    seats: list[people.Person]


class Joining(BaseModel):
    roster_only: bool


class Merge(BaseModel):
    other_id: int = Field(ge=1, le=LARGEST_ID)


@router.get("/courses/{course_id}/people", include_in_schema=False)
def people_page(site: Site, request: Request, staff: CourseStaff) -> Response:
    return render(
        request,
        "course/people.html",
        staff=staff,
        section="/people",
        people=people.list_people(site, staff),
        join_page=absolute(request, "/join"),
        max_students=MAX_STUDENTS,
        link_days=_LINK_DAYS,
    )


@router.get(_COURSE + "/seats")
def list_seats(site: Site, staff: CourseStaff) -> SeatList:
    return SeatList(seats=people.list_people(site, staff))


@router.post(_COURSE + "/join-code")
def replace_join_code(site: Site, staff: Instructor) -> Done:
    people.set_join_code(site, staff, on=True)
    return Done(message="The new code works now, and no earlier one does.")


@router.delete(_COURSE + "/join-code")
def turn_joining_off(site: Site, staff: Instructor) -> Done:
    people.set_join_code(site, staff, on=False)
    return Done(message="Joining by code is off. Invitation links still work.")


@router.put(_COURSE + "/joining")
def set_joining(site: Site, staff: Instructor, body: Joining) -> Done:
    return Done(message=people.set_roster_only(site, staff, roster_only=body.roster_only))


@router.post(_COURSE + "/roster/preview", response_model=roster.RosterPlan)
async def preview_roster(site: Site, request: Request, staff: Instructor) -> roster.RosterPlan | Response:
    upload = await read_upload(request, roster.RosterOptions)
    try:
        listed = await run_in_threadpool(read_roster, upload.file, upload.options.sheet)
    except TableError as error:
        if error.setting != "sheet":
            raise
        sheets = await run_in_threadpool(sheet_names, upload.file.getvalue())
        return JSONResponse({"detail": str(error), "field": "sheet", "sheets": sheets}, 422)
    return await run_in_threadpool(roster.preview_roster, site, staff, listed)


@router.post(_COURSE + "/roster")
async def apply_roster(site: Site, request: Request, staff: Instructor) -> Done:
    upload = await read_upload(request, roster.RosterOptions)
    listed = await run_in_threadpool(read_roster, upload.file, upload.options.sheet)
    return Done(message=await run_in_threadpool(roster.apply_roster, site, staff, listed, upload.options))


@router.post(_COURSE + "/invitations")
def invite_everyone(site: Site, request: Request, staff: Instructor) -> Response:
    origin = absolute(request, "")
    rows = [
        (person.name, person.login, person.role.value, person.section, origin + path)
        for person, path in invitations.invite_everyone(site, staff)
    ]
    return download(csv_bytes([("Name", "Login", "Role", "Section", "Link"), *rows]), "invitations.csv", "text/csv")


@router.post(_COURSE + "/seats")
def add_seat(site: Site, request: Request, staff: Instructor, body: seats.NewSeat) -> Done:
    return _invitation(request, seats.add_seat(site, staff, body), f"Send {body.login} this link.")


@router.patch(_SEAT)
def edit_seat(site: Site, staff: Instructor, seat_id: Id, body: seats.SeatEdit) -> Done:
    return _changed(staff, seats.edit_seat(site, staff, seat_id, body), "Saved.")


@router.post(_SEAT + "/invitation")
def invite_again(site: Site, request: Request, staff: Instructor, seat_id: Id) -> Done:
    path = invitations.invite_again(site, staff, seat_id)
    return _invitation(request, path, "Send them this link, which replaces any earlier one.")


@router.post(_SEAT + "/remove")
def remove_seat(site: Site, staff: Instructor, seat_id: Id) -> Done:
    seat, message = seats.set_active(site, staff, seat_id, active=False), "Removed. Their work is kept."
    if staff.is_linked and seat.role is Role.INSTRUCTOR:
        message += (
            " If they still run the platform's course, they can add staff until you unlink it under Grade return."
        )
    return _changed(staff, seat, message)


@router.post(_SEAT + "/restore")
def restore_seat(site: Site, staff: Instructor, seat_id: Id) -> Done:
    return _changed(staff, seats.set_active(site, staff, seat_id, active=True), "Restored.")


@router.post(_SEAT + "/free")
def free_seat(site: Site, request: Request, staff: Instructor, seat_id: Id) -> Done:
    path = seats.free_seat(site, staff, seat_id)
    return _invitation(request, path, "The seat is free. Send the right person this link.")


@router.post(_SEAT + "/merge")
def merge_seats(site: Site, staff: Instructor, seat_id: Id, body: Merge) -> Done:
    seats.merge_seats(site, staff, seat_id, body.other_id)
    return Done(message="The two rows are now one.")


def _invitation(request: Request, path: str, advice: str) -> Done:
    return Done(message=f"{advice} It works once, within {_LINK_DAYS} days.", secret=absolute(request, path))


def _changed(staff: Staff, seat: Seat, message: str) -> Done:
    """Someone who has just given up their own place on the staff cannot go back to the page."""
    stepped_down = seat.user_id == staff.user_id and (not seat.active or seat.role is Role.STUDENT)
    return Done(message=message, location="/courses" if stepped_down else None)
